package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Turns on a Database lookup's cache, with no limit: Kettle copies all keys to evict one. */
final class CacheLookup extends Tuning {
  @Override
  public String label() {
    return "caches in Database lookups";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public boolean isModelled() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Element xml = step.xml();
    if (!isCacheable(analysis, step) || xml.flag("cache")) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = objection(plan, step);
    if (hold.isPresent()) {
      return Attempt.refusal(step, "cache its results", hold.get());
    }
    Step cached =
        new Step(xml.with("cache", "Y").with("cache_load_all", "N").with("cache_size", "0"));
    return new Rewiring(plan)
        .put(cached, Costs.ofChanged(plan.forecast().rate(step), step, cached), step)
        .because(
            step,
            step + " now caches its results",
            "you asserted that its table does not change",
            Collections.emptyList())
        .attempt();
  }

  /** Kettle caches nothing for other conditions than equality. */
  private static boolean isCacheable(Analysis analysis, Step step) {
    return step.is("DBLookup")
        && analysis.facts(step).isUnderstood()
        && !analysis.marks().isPinned(step.name())
        && step.xml().all("lookup/key").stream().allMatch(key -> key.text("condition").equals("="));
  }

  private static Optional<Hold> unsafeToCache(Analysis analysis, Step step) {
    return analysis.facts(step).reads().stream()
            .allMatch(read -> read.column().shape().comparesPlainly())
        ? unless(analysis, step, Fact.TABLE_IS_STABLE, "its table may change during a run")
        : Hold.because("its cache could take keys for equal that the database tells apart");
  }

  private static Optional<Hold> objection(Plan plan, Step step) {
    Optional<Hold> hold = unsafeToCache(plan.analysis(), step);
    if (hold.isPresent()) {
      return hold;
    }
    int fields = step.xml().all("lookup/key").size() + step.xml().all("lookup/value").size();
    return Memory.objection(
        plan,
        step,
        step,
        plan.forecast().rowsAtMost(step),
        fields,
        "one result for each of its keys");
  }
}
