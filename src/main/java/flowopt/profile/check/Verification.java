package flowopt.profile.check;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.profile.check.CheckedPlan.Failed;
import flowopt.profile.engine.Engine;
import flowopt.profile.measure.Rounds;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunResult;
import flowopt.profile.sample.Progress;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.SampleSizes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleSupplier;

/** One check of two plans. */
final class Verification {
  private static final String TIMING = "Timing";

  /** By how much a sample grows for a target that has no rows yet. */
  private static final double MIN_GROWTH = 1.5;

  private static final double MAX_GROWTH = 10;

  /** All of these may reach the target, and their hashes must fit in our heap. */
  private static final long MAX_MORE_ROWS = 5_000_000;

  private final RunSettings settings;
  private final CheckedPlan first;
  private final CheckedPlan second;
  private final Verdict verdict = new Verdict();
  private long sample;

  Verification(Engine engine, RunSettings settings, Analysis first, Analysis second) {
    this.settings = settings;
    this.first = new CheckedPlan(engine, settings, first, true);
    this.second = new CheckedPlan(engine, settings, second, false);
    settings.allowedSteps().stream()
        .filter(name -> !second.flow().find(name).isPresent())
        .forEach(first.flow()::step);
  }

  Verdict run(boolean timeAgain) {
    List<TargetCheck> checks = pairTargets();
    try {
      Comparison comparison = compareOnLargestSample(checks);
      verdict.first = timing(comparison.a);
      verdict.second = timing(comparison.b);
      readOn(comparison);
      settings.progress().report(CheckedPlan.CHECKING, 1, "");
      if (timeAgain && verdict.differences.isEmpty()) {
        time();
      }
    } catch (Failed e) {
      verdict.failure = e.failure;
      verdict.firstFailed = e.inFirst;
      verdict.matches.clear();
    }
    return verdict;
  }

  private List<TargetCheck> pairTargets() {
    List<TargetCheck> checks = new ArrayList<>();
    for (Step target : first.targets()) {
      if (!second.hasTarget(target)) {
        verdict.differences.add(new Difference(target.name(), "only the first plan has it"));
      } else if (!second.twinOf(target, first).isPresent()) {
        verdict.differences.add(new Difference(target.name(), "its own settings differ"));
      } else if (first.hasInput(target) != second.hasInput(target)) {
        verdict.differences.add(new Difference(target.name(), "only one plan sends it rows"));
      } else if (first.hasInput(target)) {
        TargetCheck check = new TargetCheck(first.analysis, target);
        Optional<String> obstacle = check.obstacle(first.harmless, second.harmless);
        if (obstacle.isPresent()) {
          verdict.unchecked.put(target.name(), obstacle.get());
        } else {
          checks.add(check);
        }
      }
    }
    for (Step target : second.targets()) {
      if (!first.hasTarget(target)) {
        verdict.differences.add(new Difference(target.name(), "only the second plan has it"));
      }
    }
    return checks;
  }

  private Comparison compareOnLargestSample(List<TargetCheck> checks) {
    sample = settings.sample().orElse(SampleSizes.FIRST);
    Comparison comparison = new Comparison(first, second, checks, sample);
    RunResult run = comparison.runFirst();
    long growingNanos = 0;
    while (!settings.sample().isPresent() && first.sampling.canGrow(run)) {
      long smaller = sample;
      long smallerNanos = run.wallNanos;
      sample = SampleSizes.next(sample, growingNanos);
      if (sample == smaller) {
        break;
      }
      comparison = new Comparison(first, second, checks, sample);
      run = comparison.runFirst();
      // The two runs share the time for set-up and lookup sides.
      growingNanos = (run.wallNanos - smallerNanos) * sample / (sample - smaller);
    }
    return comparison.finish(run);
  }

  /** Compares the targets that got no rows on ever larger samples, for one time limit in all. */
  private void readOn(Comparison onSample) {
    long deadline = System.nanoTime() + settings.timeLimit().toNanos();
    Comparison last = onSample;
    List<TargetCheck> empty = report(last);
    while (!empty.isEmpty() && verdict.differences.isEmpty()) {
      double took = 1.0 + last.a.requestNanos + last.b.requestNanos;
      double growth = Math.min(MAX_GROWTH, (deadline - System.nanoTime()) / took);
      long read = fewestRowsRead(last, empty).orElse(0);
      if (read == 0 || growth < MIN_GROWTH) {
        break;
      }
      long rows = Math.min(read + MAX_MORE_ROWS, (long) Math.ceil(read * growth));
      Comparison larger = new Comparison(first, second, empty, rows);
      try {
        last = larger.finish(larger.runFirst());
      } catch (Failed e) {
        if (e.failure.kind() != Failure.Kind.TIME_LIMIT
            && e.failure.kind() != Failure.Kind.STALLED
            && e.failure.kind() != Failure.Kind.SPACE
            && e.failure.kind() != Failure.Kind.MEMORY) {
          throw e;
        }
        break;
      }
      empty = report(last);
    }
    for (TargetCheck check : empty) {
      verdict.unchecked.put(
          check.name(),
          fewestRowsRead(last, Collections.singletonList(check)).isPresent()
              ? "it got no rows from the part of the input that the check could read"
              : "it got no rows, even from the whole input");
    }
  }

  /** Of the sources that feed these targets and have more. */
  private OptionalLong fewestRowsRead(Comparison done, List<TargetCheck> targets) {
    List<Long> rows = new ArrayList<>();
    for (TargetCheck check : targets) {
      Set<Step> upstream =
          Topology.upstream(first.analysis.flow(), first.analysis.flow().step(check.name()));
      first.sampling.cutShort(done.a).stream()
          .filter(upstream::contains)
          .forEach(source -> rows.add(done.a.of(source.name()).rowsWritten));
    }
    return rows.stream().mapToLong(Long::longValue).min();
  }

  /** Returns the targets of which there is nothing to say yet, since they got no rows. */
  private List<TargetCheck> report(Comparison comparison) {
    // The verdict names the smallest sample on which a target was found the same.
    if (verdict.matches.isEmpty()) {
      verdict.sampled.clear();
      noteSampled(first, comparison.a);
      noteSampled(second, comparison.b);
    }
    comparison.replayed.stream()
        .filter(source -> !verdict.replayed.contains(source))
        .forEach(verdict.replayed::add);
    List<TargetCheck> empty = new ArrayList<>();
    for (Evidence evidence : comparison.evidence) {
      if (evidence.isEmpty()) {
        empty.add(evidence.check);
      } else {
        evidence.reportTo(verdict);
      }
    }
    return empty;
  }

  private void noteSampled(CheckedPlan plan, RunResult run) {
    for (Step source : plan.sampling.cutShort(run)) {
      verdict.sampled.putIfAbsent(source.name(), run.of(source.name()).rowsWritten);
    }
  }

  private void time() {
    long start = System.nanoTime();
    DoubleSupplier spent =
        () -> (System.nanoTime() - start) / (settings.repeatTime().toNanos() + 1.0);
    verdict.rounds =
        Rounds.run(
            () -> time(first, spent), () -> time(second, spent), () -> spent.getAsDouble() < 1);
    settings.progress().report(TIMING, 1, "");
  }

  private long time(CheckedPlan plan, DoubleSupplier spent) {
    settings.progress().report(TIMING, Math.min(0.99, spent.getAsDouble()), "");
    RunResult run = plan.run(plan.request(sample, first), Progress.NONE);
    if (plan.equals(first)) {
      verdict.first = faster(verdict.first, run);
    } else {
      verdict.second = faster(verdict.second, run);
    }
    return run.wallNanos;
  }

  private static Verdict.Timing faster(Verdict.Timing best, RunResult run) {
    return run.wallNanos < best.wall().toNanos() ? timing(run) : best;
  }

  private static Verdict.Timing timing(RunResult run) {
    return new Verdict.Timing(run.wallNanos, run.cpuNanos);
  }
}
