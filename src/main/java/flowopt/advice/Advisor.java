package flowopt.advice;

import static java.util.Collections.emptyList;

import flowopt.advice.settings.FlowSettings;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.run.Failure;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Asks every rule about every step, and ranks what they say. It runs nothing. */
public final class Advisor {
  private static final List<Rule> HANGS =
      Arrays.asList(
          new SplitAndRejoin(), new WaitForBlockedStep(), new TwoWriters(), new WriterInCopies());

  private static final List<Rule> OTHERS =
      Arrays.asList(
          new WorkbookReadWhole(),
          new WorkbookWrittenWhole(),
          new ResultLoadedWhole(),
          new HugeRowSets(),
          new KeyWithoutIndex(),
          new FilterInQuery(),
          new UnusedColumns(),
          new StartedForEachRow(),
          new CompatibilityMode(),
          new FrequentCommits(),
          new NoBatches(),
          new DimensionNotPreloaded());

  private final Subject subject;

  /** The profile is the one that the plan's costs come from. */
  public Advisor(Plan plan, Profile profile, boolean accelerated) {
    subject = new Subject(plan, profile, accelerated);
  }

  public List<Advice> hangs() {
    return FlowSettings.hasThreads(subject.analysis) ? ask(HANGS) : emptyList();
  }

  /** On memory and then on time, without what could save next to nothing. */
  public List<Advice> others() {
    List<Advice> advice = ask(OTHERS);
    double trifle = Planner.MIN_GAIN * subject.forecast.work();
    advice.removeIf(each -> each.kind == Advice.Kind.TIME && each.rank() < trifle);
    return advice;
  }

  /** With the trifles, which depend on timings. */
  List<Advice> all() {
    List<Advice> advice = new ArrayList<>(hangs());
    advice.addAll(ask(OTHERS));
    return advice;
  }

  /**
   * A hang or a lack of memory in words, if some advice has a better remedy than the general one.
   */
  public Optional<String> explain(Failure failure) {
    return on(failure).stream().findFirst().map(advice -> failure.cause() + ". " + advice);
  }

  private List<Advice> on(Failure failure) {
    if (failure.kind() == Failure.Kind.DEADLOCK) {
      return hangs();
    }
    List<Advice> advice = failure.kind() == Failure.Kind.MEMORY ? others() : new ArrayList<>();
    advice.removeIf(
        each ->
            each.kind != Advice.Kind.MEMORY
                || (failure.step() != null && !each.step.equals(failure.step())));
    return advice;
  }

  private List<Advice> ask(List<Rule> rules) {
    List<Advice> advice = new ArrayList<>();
    Set<Step> started = subject.flow.started();
    for (Step step : subject.analysis.steps()) {
      if (started.contains(step)) {
        rules.forEach(rule -> advice.addAll(rule.at(subject, step)));
      }
    }
    advice.sort(Advice.BY_STAKE);
    return advice;
  }
}
