package flowopt.rewrite.move;

import flowopt.analysis.Task;
import flowopt.ktr.Step;
import flowopt.profile.cost.Rate;
import flowopt.steps.route.Conjunction;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is ordered within a chain: a whole step, or some terms of a filter. */
public final class Piece {
  public final Task task;
  public final Rate rate;

  /** The step of the flow that this is, or is cut from. */
  final Step origin;

  /** The origin's position in the chain. */
  final int position;

  private final @Nullable Conjunction filter;
  final List<Conjunction.Term> terms;

  Piece(
      Task task,
      Rate rate,
      Step origin,
      int position,
      @Nullable Conjunction filter,
      List<Conjunction.Term> terms) {
    this.task = task;
    this.rate = rate;
    this.origin = origin;
    this.position = position;
    this.filter = filter;
    this.terms = terms;
  }

  /** A new step, which counts as having come after all others. */
  public static Piece added(Task task, Rate rate) {
    return new Piece(task, rate, task.step(), Integer.MAX_VALUE, null, Collections.emptyList());
  }

  public Task task() {
    return task;
  }

  public Rate rate() {
    return rate;
  }

  public Step origin() {
    return origin;
  }

  /** Present if the origin is a Filter rows step. */
  public Optional<Conjunction> filter() {
    return Optional.ofNullable(filter);
  }

  boolean isWhole() {
    return filter == null || terms.equals(filter.terms());
  }

  Piece placed(Task elsewhere) {
    return new Piece(elsewhere, rate, origin, position, filter, terms);
  }
}
