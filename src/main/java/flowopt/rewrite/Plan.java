package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.analysis.equivalence.Equivalence;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Forecast;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A flow on its way from the original, with its costs and the moves that led to it. Immutable. */
public final class Plan {

  private final Analysis analysis;
  private final Costs costs;
  private final List<Move> moves;
  private final Set<String> relocated;
  private Set<String> reserved = Collections.emptySet();
  private @Nullable Forecast forecast;
  private @Nullable Equivalence equivalence;

  private Plan(Analysis analysis, Costs costs, List<Move> moves, Set<String> relocated) {
    this.analysis = analysis;
    this.costs = costs;
    this.moves = moves;
    this.relocated = relocated;
  }

  public static Plan of(Analysis analysis, Costs costs) {
    return new Plan(analysis, costs, Collections.emptyList(), Collections.emptySet());
  }

  /** The only way to a plan with another flow. */
  Checked next(Analysis changed, Costs newCosts, Set<String> away) {
    if (equivalence == null) {
      equivalence = new Equivalence(analysis, forecast()::rowsAtMost);
    }
    return equivalence
        .objectionTo(changed)
        .map(Checked::refused)
        .orElseGet(() -> Checked.passed(new Plan(changed, newCosts, moves, away)));
  }

  /**
   * The keys of the steps that are new or have left their chain, and have no place on the canvas.
   */
  Set<String> relocated() {
    return relocated;
  }

  /** The same flow at other costs. */
  public Plan priced(Costs prices) {
    return new Plan(analysis, prices, moves, relocated);
  }

  /** The same flow under other marks. */
  public Plan withMarks(Marks marks) {
    return new Plan(analysis.next(flow(), marks), costs, moves, relocated);
  }

  /** The same plan, in which no new step may get one of these keys. */
  Plan reserving(Set<String> keys) {
    Plan plan = new Plan(analysis, costs, moves, relocated);
    plan.forecast = forecast();
    plan.reserved = new HashSet<>(reserved);
    keys.stream().filter(key -> !flow().find(key).isPresent()).forEach(plan.reserved::add);
    return plan;
  }

  boolean isReserved(String name) {
    return reserved.contains(Names.key(name));
  }

  Plan after(List<Move> made) {
    List<Move> all = new ArrayList<>(moves);
    all.addAll(made);
    Plan plan = new Plan(analysis, costs, all, relocated);
    plan.forecast = forecast;
    plan.equivalence = equivalence;
    return plan;
  }

  public Analysis analysis() {
    return analysis;
  }

  public Flow flow() {
    return analysis.flow();
  }

  public Costs costs() {
    return costs;
  }

  public Forecast forecast() {
    forecast = forecast == null ? new Forecast(analysis, costs) : forecast;
    return forecast;
  }

  /** In the order in which they were made. Empty if this is the original. */
  public List<Move> moves() {
    return Collections.unmodifiableList(moves);
  }
}
