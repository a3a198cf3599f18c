package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Link;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.Wording;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** All that one step sees in one flow. */
final class Sight {
  final StepFacts facts;
  final Timing timing;

  /** The rows on each input hop. */
  final Map<Hop, Selection> arrivals = new LinkedHashMap<>();

  /** Its main rows; those of its first input if it takes each on its own. */
  Selection rows = Selection.NONE;

  /** The columns that it uses, or all if it sees whole rows. */
  private final List<Operand> operands = new ArrayList<>();

  /** All columns, if it fills its memory with them. */
  List<Operand> held = Collections.emptyList();

  private final Analysis analysis;
  private final Step step;
  private final Map<Hop, Relation> inputs;
  private final List<Supplier<String>> rowSets = new ArrayList<>();
  private final List<String> orders = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();

  Sight(Analysis analysis, Step step, Map<Hop, Relation> inputs, Timing timing) {
    this.analysis = analysis;
    this.step = step;
    this.inputs = inputs;
    this.timing = timing;
    facts = analysis.facts(step);
    inputs.forEach((hop, input) -> arrivals.put(hop, input.rows));
  }

  /**
   * Whether the step ends the flow and is no target, so that someone may be previewing its rows.
   */
  boolean isPreview() {
    return analysis.flow().outputs(step).isEmpty()
        && !analysis.isTarget(step)
        && inputs.keySet().stream().anyMatch(hop -> analysis.liveOutputs(hop.from()).contains(hop));
  }

  /** The step takes its main inputs as one stream. */
  void see(Relation in) {
    rows = in.rows;
    rowSets.add(in.rows::id);
    orders.add(in.order.seen(orderSeen()));
    seeColumns(in);
    held = facts.fillsMemory() ? in.layout(Aspect.allBut()) : held;
    List<Schema> main = new ArrayList<>();
    inputs.forEach(
        (hop, input) -> {
          if (analysis.isInfoHop(hop)) {
            rowSets.add(input.rows::id);
            orders.add(input.order.seen(RowOrder.DECISIVE));
          } else {
            main.add(input.schema);
          }
        });
    if (main.size() > 1) {
      Placement.readByEachInput(facts, main)
          .ifPresent(column -> columns.add("each input's own " + column));
    }
  }

  /**
   * The step takes each input on its own. Where their contents are given, it may see all of them.
   */
  void seeEach(List<String> contents) {
    inputs.forEach(
        (hop, input) -> {
          rows = rowSets.isEmpty() ? input.rows : rows;
          String role = roleOf(hop);
          rowSets.add(() -> role + input.rows.id());
          orders.add(input.order.seen(orderSeen()));
          if (contents.isEmpty() || inputs.size() == 1) {
            seeColumns(input);
            facts
                .reads()
                .forEach(
                    read ->
                        operands.add(
                            new Operand(
                                read.column().name(),
                                input.cell(read.column()),
                                facts.common().ignoredOf(read.value()))));
          } else {
            seeAll(input);
          }
        });
  }

  /** The position of the setting that names the hop's step, or -1. */
  String roleOf(Hop hop) {
    return String.valueOf(
        facts.links().stream()
            .map(Link::stepKey)
            .collect(Collectors.toList())
            .indexOf(hop.from().key()));
  }

  private void seeColumns(Relation in) {
    Wording.noticedColumns(facts).forEach(column -> columns.add(column.name()));
    if (analysis.placement().seesWholeRows(step)) {
      seeAll(in);
    } else if (isPreview()) {
      List<Operand> shown = in.layout(Aspect.OBJECT);
      shown.sort(Comparator.comparing(operand -> operand.name));
      shown.forEach(operand -> columns.add(operand.name));
      operands.addAll(shown);
    }
  }

  private void seeAll(Relation in) {
    columns.add(in.schema.toString());
    operands.addAll(in.layout(facts.common().ignoredOf(new Value("", ""))));
  }

  void use(List<Operand> used) {
    operands.addAll(used);
  }

  private RowOrder orderSeen() {
    if (analysis.marks().holds(step.name(), AssertedFact.ORDER_DOES_NOT_MATTER)) {
      return RowOrder.UNSEEN;
    }
    if (analysis.isTarget(step)) {
      // The order decides which of two rows with one key a table refuses.
      return facts.recordsOrder() && !analysis.handlesErrors(step)
          ? RowOrder.SEEN
          : RowOrder.DECISIVE;
    }
    // What any other step makes of the order shows in the rows that it writes.
    return analysis.handlesErrors(step) || analysis.placement().isWatched(step)
        ? RowOrder.SEEN
        : RowOrder.UNSEEN;
  }

  /** Stands for the rows on its input hops, in any order of the hops. */
  Set<String> arrivalIds() {
    return arrivals.values().stream()
        .map(Selection::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  String values() {
    return Digest.of(columns, operands);
  }

  /** Whether the step has other rows, settings or outputs than it had. */
  boolean isDisturbed(Sight earlier) {
    return !getsTheRowsOf(earlier)
        || !facts.settings().equals(earlier.facts.settings())
        || !step.copies().equals(earlier.step.copies())
        || analysis.flow().outputs(step).size()
            != earlier.analysis.flow().outputs(earlier.step).size();
  }

  private boolean getsTheRowsOf(Sight other) {
    return rowSetIds().equals(other.rowSetIds());
  }

  private List<String> rowSetIds() {
    return rowSets.stream().map(Supplier::get).collect(Collectors.toList());
  }

  /** A watcher reads the step's counters, and each hop that gets a copy of a row counts. */
  private String setting() {
    List<Object> outputs = new ArrayList<>();
    if (analysis.placement().isWatched(step) || analysis.marks().isPinned(step.name())) {
      outputs.add(step.distributes());
      analysis.flow().outputs(step).forEach(hop -> outputs.add(hop.to().copies()));
    }
    return Digest.of(step.copies(), outputs);
  }

  /** Completes "The step would", if it could tell this sight from the earlier one. */
  Optional<String> differenceTo(Sight earlier) {
    if (!facts.settings().equals(earlier.facts.settings())) {
      return Optional.of("have other settings");
    }
    if (!setting().equals(earlier.setting())) {
      return Optional.of("write its rows to other hops or copies");
    }
    if (!getsTheRowsOf(earlier)) {
      return Optional.of("get other rows");
    }
    if (!columns.equals(earlier.columns) || operands.size() != earlier.operands.size()) {
      return Optional.of("get other columns, or its columns in another order");
    }
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      if (!operand.toString().equals(earlier.operands.get(i).toString())) {
        return Optional.of("get other values in " + nameOf(operand));
      }
    }
    return orders.equals(earlier.orders)
        ? Optional.empty()
        : Optional.of("get its rows in another order");
  }

  /** As above, but only for a value that stays the same and changes its shape. */
  Optional<String> reshaping(Sight earlier) {
    for (Operand old : earlier.operands) {
      for (Operand operand : operands) {
        Set<Aspect> ignored = new HashSet<>(operand.ignored);
        ignored.addAll(old.ignored);
        Optional<Aspect> aspect =
            operand.holdsTheSame(old)
                ? operand.cell.shape.differenceTo(old.cell.shape, ignored)
                : Optional.empty();
        if (aspect.isPresent()) {
          return Optional.of("get " + nameOf(operand) + " with " + aspect.get().change());
        }
      }
    }
    return Optional.empty();
  }

  static String nameOf(Operand operand) {
    return operand.name.isEmpty()
        ? "the columns that the file does not list"
        : Names.quote(operand.name);
  }
}
