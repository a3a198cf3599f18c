package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.analysis.Placement;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Link;
import flowopt.steps.Logic;
import flowopt.steps.Part;
import flowopt.steps.Restamp;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.Wording;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a step does with its one stream of rows: the values that it writes and the rows it passes.
 */
final class Work {
  private final Meaning meaning;
  private final StepFacts facts;
  private final Step step;
  private final Relation in;
  private final Function<String, Relation> named;
  private final Map<Part, List<Operand>> operands = new LinkedHashMap<>();
  private final Map<Value, Cell> restamped = new HashMap<>();
  private final Map<Value, Cell> written = new HashMap<>();
  private final @Nullable Match match;
  private final Reach reach;
  private final Term common;

  Work(
      Meaning meaning,
      StepFacts facts,
      Relation in,
      Function<String, Relation> named,
      Timing timing) {
    this.meaning = meaning;
    this.facts = facts;
    this.in = in;
    this.named = named;
    step = facts.step();
    for (Restamp restamp : facts.restamps()) {
      Cell before = stamped(restamp.before());
      restamped.put(restamp.after(), before.shaped(restamp.applyTo(before.shape)));
    }
    reach = new Reach(meaning, facts, in, this::stamped);
    List<Operand> shared = operandsOf(facts.common());
    match =
        facts
            .lookup()
            .map(lookup -> Match.of(meaning, facts, lookup, in, named.apply(lookup.infoKey())))
            .orElse(null);
    boolean pure = facts.worksRowByRow() && !facts.isVolatile() && !facts.multiplies();
    common =
        match != null
            ? match.term
            : new Term(operation(shared, timing), shared, pure, step.toString());
    facts
        .presumed()
        .forEach(
            (column, reason) -> {
              Term exists =
                  new Term(
                      "exists",
                      Collections.singletonList(new Operand("", in.cell(column), Aspect.allBut())),
                      true,
                      "");
              meaning.risks.add(exists, in.rows, facts, Optional.of(reason));
            });
    facts.allParts().forEach(this::perform);
    facts
        .logic()
        .ifPresent(
            logic ->
                logic.walk(
                    in.rows,
                    (rows, term) -> rows.passing(test(term)),
                    (rows, part) ->
                        meaning.risks.add(termOf(part), rows, facts, part.throwReason())));
  }

  private Cell stamped(Column column) {
    Cell cell = restamped.get(column.value());
    return cell == null ? in.cell(column) : cell;
  }

  /** All that the common part depends on besides its operands. */
  private String operation(List<Operand> shared, Timing timing) {
    List<Object> causes = new ArrayList<>();
    causes.add(reach.window);
    Wording.noticedColumns(facts)
        .forEach(
            column ->
                causes.add(
                    column.name()
                        + column.shape().seenIgnoring(Aspect.allBut(Aspect.TYPE, Aspect.STORAGE))));
    if (facts.readsAll()) {
      causes.add(in.schema);
      causes.add(in.layout(facts.common().ignoredOf(new Value("", ""))));
    }
    for (Link link : facts.links()) {
      if (link.role() == Link.Role.INFO) {
        Relation info = named.apply(link.stepKey());
        causes.add(info.rows.id() + info.order.seen(RowOrder.DECISIVE));
      }
    }
    if (facts.isVolatile()) {
      causes.add(Arrays.asList(step.key(), in.rows.layers, timing.holders));
    }
    if (!meaning.analysis.hasOneCopy(step) && Wording.seesItsCopy(step)) {
      meaning.note(step, Objection.because(step + " may write the number of its copy"));
      causes.add(step.copies());
    }
    if (!facts.mode().isEmpty() && !isCacheUnseen(shared)) {
      causes.add(facts.mode());
    }
    return causes.size() == 1 && reach.window.isEmpty()
        ? facts.common().operation()
        : Digest.of(facts.common().operation(), causes);
  }

  private boolean isCacheUnseen(List<Operand> keys) {
    Optional<Objection> obstacle =
        !keys.stream().allMatch(key -> key.cell.shape.comparesPlainly())
            ? Objection.because(
                "the cache of " + step + " could take keys for equal that the database tells apart")
            : meaning.holds(step, AssertedFact.TABLE_IS_STABLE)
                ? Optional.empty()
                : Objection.unless(
                    step,
                    AssertedFact.TABLE_IS_STABLE,
                    "the table of " + step + " may change during a run");
    meaning.noteSettings(step, obstacle);
    return !obstacle.isPresent();
  }

  private List<Operand> operandsOf(Part part) {
    List<Operand> known = operands.get(part);
    if (known == null) {
      known = new ArrayList<>();
      for (Part.Use use : part.uses()) {
        Column column = use.column();
        Cell cell =
            use.inputKey().isEmpty()
                ? written.get(column.value())
                : named.apply(use.inputKey()).cell(column);
        known.add(
            new Operand(
                column.name(),
                cell == null ? in.cell(column) : cell,
                part.ignoredOf(column.value())));
      }
      operands.put(part, known);
    }
    return known;
  }

  private Term termOf(Part part) {
    if (part.equals(facts.common())) {
      return common;
    }
    List<Operand> ofRow = new ArrayList<>();
    List<Operand> ofInfoRows = new ArrayList<>();
    for (int i = 0; i < part.uses().size(); i++) {
      (part.uses().get(i).inputKey().isEmpty() ? ofRow : ofInfoRows).add(operandsOf(part).get(i));
    }
    return common.then(
        ofInfoRows.isEmpty() ? part.operation() : Digest.of(part.operation(), ofInfoRows), ofRow);
  }

  private void perform(Part part) {
    Term term = termOf(part);
    if (!facts.logic().isPresent() || part.equals(facts.common())) {
      meaning.risks.add(term, in.rows, facts, part.throwReason());
    }
    for (Value value : part.writes()) {
      // A result that the step removes again has no column, and its term says all about it.
      Shape shape =
          facts.created().stream()
              .filter(column -> column.value().equals(value))
              .findAny()
              .map(Column::shape)
              .orElse(Shape.UNKNOWN);
      if (match != null && part.fetches()) {
        written.put(value, match.fetched(operandsOf(part).get(0).cell, shape.isShared()));
        continue;
      }
      if (match != null) {
        // Without lookup rows the field gets new metadata.
        shape = shape.disturbed(EnumSet.range(Aspect.TRIM, Aspect.ZONE), match.term.operation);
      }
      if (part.rewrites() || !shape.type().mayBeNumber()) {
        for (Operand operand : term.operands) {
          shape = shape.withFileMaskOf(operand.cell.shape);
        }
      }
      Term made = term.then(in.rows.base + value.fieldKey(), Collections.emptyList());
      made.dayRole = part::dayRole;
      written.put(value, new Cell(made, handedOn(shape, term)));
    }
  }

  /** A part that ignores the objects that it gets may still write one of them. */
  private static Shape handedOn(Shape shape, Term term) {
    List<List<String>> objects = new ArrayList<>();
    for (Operand operand :
        shape.type().isMutable() ? term.operands : Collections.<Operand>emptyList()) {
      if (operand.cell.shape.type().isMutable()) {
        objects.add(
            operand.cell.shape.seenIgnoring(Aspect.allBut(Aspect.JAVA_CLASS, Aspect.SHARING)));
      }
    }
    return objects.isEmpty()
        ? shape
        : shape.disturbed(
            shape.isShared() ? EnumSet.of(Aspect.JAVA_CLASS) : Aspect.OBJECT, Digest.of(objects));
  }

  /** What the step uses of its inputs. */
  List<Operand> operands() {
    List<Operand> all = new ArrayList<>();
    operands.values().forEach(all::addAll);
    return all;
  }

  /** Call it once: it changes the input's cells into the output's. */
  Relation result() {
    Cells cells = in.cells;
    for (Part part : facts.allParts()) {
      for (Part.Use use :
          facts.input().isOpen() && !facts.output().isOpen()
              ? part.uses()
              : Collections.<Part.Use>emptyList()) {
        if (use.inputKey().isEmpty() && !written.containsKey(use.column().value())) {
          cells.put(use.column().value(), in.cell(use.column()));
        }
      }
    }
    restamped.forEach(cells::put);
    Routing.handOver(
        meaning,
        facts,
        facts.handover(),
        in,
        facts.carrier().isPresent() && facts.worksRowByRow() ? facts.output() : in.schema);
    written.forEach(cells::put);
    if (facts.output().isOpen() && facts.fixedReason().isPresent()) {
      cells.open(common.id);
    }
    Selection rows = in.rows;
    if (facts.drops() && !Placement.namesTargets(facts)) {
      rows = rows.passing(testsFor(Collections.singletonList(Link.PASSED)));
    }
    if (facts.multiplies()) {
      rows = rows.withLayer(common.id);
      cells.shareObjects();
    }
    // A step that copies the row shields the shared array from the steps after it.
    if (facts.sharesArrays()
        || (meaning.analysis.input(step).sharesArrays() && facts.changesFields())) {
      meaning.note(step, Objection.because(step + " works on rows that another step still holds"));
      rows = rows.withLayer(step.key());
    }
    return new Relation(rows, reach.order, facts.output(), cells);
  }

  /** The tests that a row passes to have one of these outcomes. */
  List<Term> testsFor(List<String> outcomes) {
    Optional<Logic> logic = facts.logic();
    if (logic.isPresent() && outcomes.size() == 1) {
      Logic wanted = outcomes.contains(Link.PASSED) ? logic.get() : logic.get().negated();
      return wanted.terms().stream().map(this::test).collect(Collectors.toList());
    }
    List<Operand> compared = new ArrayList<>();
    logic.ifPresent(
        whole -> whole.comparisons().forEach(part -> compared.addAll(operandsOf(part))));
    Term test = common.then(outcomes + logic.map(Logic::operation).orElse(""), compared);
    test.respectsEquality = facts.respectsEquality();
    test.dayRole = facts.common()::dayRole;
    test.isGuard =
        outcomes.equals(Collections.singletonList(Link.PASSED)) && test.dayRole.get().isPresent();
    return Collections.singletonList(test);
  }

  private Term test(Logic logic) {
    List<Operand> compared = new ArrayList<>();
    logic.comparisons().forEach(part -> compared.addAll(operandsOf(part)));
    Term presence =
        logic.operation().equals(Logic.NOT_NULL) ? compared.get(0).cell.term.presence : null;
    if (presence != null) {
      return presence;
    }
    Term test = common.then(logic.operation(), compared);
    test.respectsEquality = logic.comparisons().stream().allMatch(Part::respectsEquality);
    test.dayRole = logic::dayRole;
    return test;
  }
}
