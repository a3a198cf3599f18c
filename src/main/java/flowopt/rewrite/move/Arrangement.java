package flowopt.rewrite.move;

import flowopt.analysis.Chain;
import flowopt.analysis.Stream;
import flowopt.analysis.Task;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Load;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import flowopt.steps.catalog.NewSteps;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A chain's steps in a new order, edited to fit it: each finds its fields by the names that they
 * have there, field lists pass on what now precedes them, and the columns get their order back.
 */
public final class Arrangement {
  private final Chain chain;
  private final List<Piece> placed = new ArrayList<>();
  private final List<String> carried = new ArrayList<>();
  private Stream stream;
  private boolean restores;

  private Arrangement(Chain chain) {
    this.chain = chain;
    stream = chain.input();
  }

  /** Empty if a step would miss a field. */
  static Optional<Arrangement> of(Chain chain, List<Piece> order, UnaryOperator<String> freeName) {
    Optional<Arrangement> arrangement = ofStart(chain, order);
    arrangement.ifPresent(start -> start.restoreColumns(freeName));
    return arrangement;
  }

  /** Places only the first steps of an order. */
  public static Optional<Arrangement> ofStart(Chain chain, List<Piece> order) {
    Arrangement arrangement = new Arrangement(chain);
    return order.stream().allMatch(arrangement::place)
        ? Optional.of(arrangement)
        : Optional.empty();
  }

  /** The step's settings for a new place. Empty if a value is missing there, or named in code. */
  static Optional<Step> readingFrom(Schema schema, StepFacts facts) {
    Optional<Step> step = Optional.of(facts.step());
    for (Read read : facts.reads()) {
      Optional<Column> column = schema.holding(read.value());
      if (!column.isPresent()) {
        return Optional.empty();
      }
      if (!column.get().key().equals(read.column().key())) {
        step = step.flatMap(sofar -> read.renamed(sofar, column.get().name()));
      }
    }
    return step;
  }

  private boolean place(Piece piece) {
    StepFacts was = piece.task.facts();
    Optional<Step> step = readingFrom(stream.schema(), was);
    for (Column column : toCarry(piece)) {
      step = step.flatMap(list -> was.carrier().get().carry(list, column));
      carried.add(piece.task + " now passes " + column + " on");
    }
    if (!step.isPresent()) {
      return false;
    }
    Task task = chain.place(step.get(), stream, piece.origin);
    placed.add(piece.placed(task));
    stream = task.out();
    return task.facts().isUnderstood();
  }

  /** The columns that steps which used to follow this field list now add ahead of it. */
  private List<Column> toCarry(Piece list) {
    List<Column> columns = new ArrayList<>();
    StepFacts facts = list.task.facts();
    for (Piece earlier : facts.carrier().isPresent() ? placed : Collections.<Piece>emptyList()) {
      for (Column created : earlier.task.facts().created()) {
        if (earlier.position > list.position && !facts.output().lists(created.name())) {
          stream.schema().holding(created.value()).ifPresent(columns::add);
        }
      }
    }
    return columns;
  }

  private void restoreColumns(UnaryOperator<String> freeName) {
    Schema wanted = chain.output();
    restores =
        !wanted.isOpen()
            && !wanted.toString().equals(stream.schema().toString())
            && chain.analysis().demand().seesLayout(chain.exits());
    if (restores) {
      Step restore = NewSteps.select(freeName.apply("Restore column order"), wanted.columns());
      Task task = chain.place(restore, stream, restore);
      placed.add(Piece.added(task, Costs.ofNew(task)));
    }
  }

  /** The steps in their new order, with their new settings. */
  public List<Piece> pieces() {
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
  public static List<Step> put(Rewiring edits, List<Piece> pieces) {
    List<Step> steps = new ArrayList<>();
    for (Piece piece : pieces) {
      edits.put(piece.task.step(), piece.rate, piece.origin);
      steps.add(piece.task.step());
    }
    return steps;
  }
}
