package flowopt.rewrite;

import flowopt.analysis.Chain;
import flowopt.analysis.Stream;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Load;
import flowopt.steps.Carrier;
import flowopt.steps.Column;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import flowopt.steps.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A chain's steps in a new order, edited to fit it. Each step is declared afresh in its new place,
 * and the order is given up unless every step reads the values it read before and the chain writes
 * the same columns. That is a second check on the constraints, made independently of them.
 */
final class Arrangement {
  private final Chain chain;
  private final List<Piece> placed = new ArrayList<>();
  private final List<String> carried = new ArrayList<>();

  /** A grouping step that carries a field gives it a new lineage, which stands for the old one. */
  private final Map<Value, Value> standsFor = new HashMap<>();

  private Stream stream;
  private boolean restores;

  private Arrangement(Chain chain) {
    this.chain = chain;
    stream = chain.input();
  }

  static Optional<Arrangement> of(Chain chain, List<Piece> order, UnaryOperator<String> freeName) {
    return ofStart(chain, order).filter(arrangement -> arrangement.finish(freeName));
  }

  /** Places only the first steps of an order, so that what the chain writes is not checked. */
  static Optional<Arrangement> ofStart(Chain chain, List<Piece> order) {
    Arrangement arrangement = new Arrangement(chain);
    return order.stream().allMatch(arrangement::place)
        ? Optional.of(arrangement)
        : Optional.empty();
  }

  private boolean place(Piece piece) {
    StepFacts was = piece.task.facts();
    Optional<Element> xml = Renames.follow(was, value -> holding(stream.schema(), value));
    List<Column> extra = toCarry(piece);
    for (Column column : extra) {
      Carrier carrier = was.carrier().get();
      xml = xml.flatMap(settings -> carrier.carry(settings, column));
      carried.add(piece.task + " now passes " + column + " on");
    }
    if (!xml.isPresent()) {
      return false;
    }
    Step step = xml.get().equals(was.step().xml()) ? was.step() : new Step(xml.get());
    Task task = chain.place(step, stream, piece.origin);
    for (Column column : extra) {
      task.facts()
          .output()
          .find(column.name())
          .ifPresent(out -> standsFor.put(out.value(), original(column.value())));
    }
    placed.add(piece.placed(task));
    stream = task.out();
    StepFacts now = task.facts();
    return Renames.isAsSafe(was, now) && readValues(now, extra).equals(readValues(was, extra));
  }

  /** The columns that steps which used to follow this field list now add ahead of it. */
  private List<Column> toCarry(Piece list) {
    List<Column> columns = new ArrayList<>();
    StepFacts facts = list.task.facts();
    for (Piece earlier : facts.carrier().isPresent() ? placed : Collections.<Piece>emptyList()) {
      for (Column created : earlier.task.facts().created()) {
        Optional<Column> column = holding(stream.schema(), created.value());
        if (earlier.position > list.position
            && column.isPresent()
            && !facts.output().lists(created.name())) {
          columns.add(column.get());
        }
      }
    }
    return columns;
  }

  private Optional<Column> holding(Schema schema, Value value) {
    for (Column column : schema.columns()) {
      if (original(column.value()).equals(value)) {
        return Optional.of(column);
      }
    }
    return schema.holding(value);
  }

  private Value original(Value value) {
    return standsFor.getOrDefault(value, value);
  }

  private Set<Value> readValues(StepFacts facts, List<Column> except) {
    Set<Value> values =
        facts.reads().stream().map(read -> original(read.value())).collect(Collectors.toSet());
    except.forEach(column -> values.remove(original(column.value())));
    return values;
  }

  private boolean finish(UnaryOperator<String> freeName) {
    Schema wanted = chain.output();
    Schema got = stream.schema();
    Map<String, Column> byName = new HashMap<>();
    got.columns().forEach(column -> byName.put(column.name(), column));
    if (wanted.isOpen() != got.isOpen()
        || wanted.columns().size() != got.columns().size()
        || !wanted.columns().stream()
            .allMatch(column -> isSame(column, Optional.ofNullable(byName.get(column.name()))))) {
      return false;
    }
    if (wanted.isOpen()
        || wanted.toString().equals(got.toString())
        || !chain.analysis().demand().seesLayout(chain.exits())) {
      return true;
    }
    List<Element> fields = new ArrayList<>();
    for (Column column : wanted.columns()) {
      // -2 is Kettle's word for "leave as it is".
      fields.add(
          Element.of("field")
              .with("name", column.name())
              .with("length", "-2")
              .with("precision", "-2"));
    }
    fields.add(Element.leaf("select_unspecified", "N"));
    Step restore =
        Step.create(
            freeName.apply("Restore column order"), "SelectValues", Element.of("fields", fields));
    Task task = chain.place(restore, stream, restore);
    placed.add(Piece.added(task, Costs.ofNew(task)));
    restores = true;
    return !task.facts().fixedReason().isPresent() && !task.facts().throwReason().isPresent();
  }

  private boolean isSame(Column wanted, Optional<Column> got) {
    return got.isPresent()
        && original(got.get().value()).equals(wanted.value())
        && got.get()
            .shape()
            .with(Shape.Trait.EXACT, false)
            .equals(wanted.shape().with(Shape.Trait.EXACT, false));
  }

  /** The steps in their new order, with their new settings. */
  List<Piece> pieces() {
    return placed;
  }

  /** The edits to field lists, in words. */
  List<String> carried() {
    return carried;
  }

  /** Whether the last step was added to put the columns back in their order. */
  boolean restores() {
    return restores;
  }

  double work(Plan plan) {
    Load load = plan.forecast().input(chain.first());
    double work = 0;
    for (Piece piece : placed) {
      load = plan.costs().through(piece.rate, load);
      work += load.nanos();
    }
    return work;
  }

  /** Stores the settings of the given pieces, and returns their steps. */
  static List<Step> put(Rewiring edits, List<Piece> pieces) {
    List<Step> steps = new ArrayList<>();
    for (Piece piece : pieces) {
      edits.put(piece.task.step(), piece.rate, piece.origin);
      steps.add(piece.task.step());
    }
    return steps;
  }
}
