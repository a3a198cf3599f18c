package flowopt.profile.check;

import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunRequest.Replay;
import flowopt.profile.run.RunResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs two plans in turn on one sample, until it is clear for each target whether they agree. */
final class Comparison {
  /** How long runs are repeated to rule out that chance made a difference. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final CheckedPlan first;
  private final CheckedPlan second;
  private final List<TargetCheck> checks;
  private final long sample;
  private final List<String> sharedReaders;

  /** Per target, the fields that the engine is to leave out. */
  private final Map<TargetCheck, Set<String>> leftOut = new HashMap<>();

  /** The sources of which both plans get one reading. */
  final Set<String> replayed = new LinkedHashSet<>();

  final List<Evidence> evidence = new ArrayList<>();
  RunResult a = new RunResult();
  RunResult b = new RunResult();

  Comparison(CheckedPlan first, CheckedPlan second, List<TargetCheck> checks, long sample) {
    this.first = first;
    this.second = second;
    this.checks = checks;
    this.sample = sample;
    sharedReaders = first.readersSharedWith(second);
  }

  RunResult runFirst() {
    return run(first, Replay.RECORD);
  }

  /** Goes on from a result of {@link #runFirst}. */
  Comparison finish(RunResult ofFirst) {
    a = ofFirst;
    while (!settles()) {
      a = runFirst();
    }
    return this;
  }

  /**
   * Returns false if it has learnt to replay a source or leave out a field, and must start over.
   */
  private boolean settles() {
    b = run(second, Replay.PLAY);
    evidence.clear();
    checks.forEach(check -> evidence.add(new Evidence(check, a, b, leftOutOf(check))));
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    List<Evidence> open = stillOpen(evidence, deadline);
    while (!open.isEmpty()) {
      RunResult again = run(first, Replay.PLAY);
      if (replayed.addAll(changedSources(again))) {
        return false;
      }
      open.forEach(target -> target.addFirst(again));
      if (!canLeaveOut(open)) {
        return false;
      }
      open = stillOpen(open, deadline);
      if (!open.isEmpty()) {
        RunResult other = run(second, Replay.PLAY);
        open.forEach(target -> target.addSecond(other));
        if (!canLeaveOut(open)) {
          return false;
        }
        open = stillOpen(open, deadline);
      }
    }
    return true;
  }

  private static List<Evidence> stillOpen(List<Evidence> targets, long deadline) {
    boolean hurry = System.nanoTime() > deadline;
    return targets.stream()
        .filter(target -> target.wantsMoreRuns(hurry))
        .collect(Collectors.toList());
  }

  private boolean canLeaveOut(List<Evidence> targets) {
    List<Evidence> tooLarge =
        targets.stream().filter(target -> !target.canLeaveOut()).collect(Collectors.toList());
    tooLarge.forEach(target -> leftOut.put(target.check, target.varying()));
    return tooLarge.isEmpty();
  }

  /**
   * Equal settings can name other files or servers, through a variable such as the flow's folder.
   * So the source must be the same with every variable filled in, and be seen to change.
   */
  private List<String> changedSources(RunResult again) {
    return sharedReaders.stream()
        .filter(source -> a.of(source).setupHash == b.of(source).setupHash)
        .filter(source -> a.of(source).outputHash != again.of(source).outputHash)
        .collect(Collectors.toList());
  }

  private Set<String> leftOutOf(TargetCheck check) {
    return leftOut.getOrDefault(check, Collections.emptySet());
  }

  private RunResult run(CheckedPlan plan, Replay replay) {
    RunRequest request = plan.request(sample, first);
    for (TargetCheck check : checks) {
      request.captures.addAll(check.captures(plan.analysis, leftOutOf(check)));
      if (plan.equals(first)) {
        request.ties.addAll(check.unknownTies());
      }
    }
    for (String source : sharedReaders) {
      plan.watch(request, source, replayed.contains(source));
    }
    request.replay = replay;
    return plan.check(request);
  }
}
