package flowopt.profile.check;

import flowopt.profile.run.RowDigest;
import flowopt.profile.run.RunResult;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one target got in runs of the two plans in turn, and what follows from that. Only what the
 * first plan does not repeat itself is left out. Every run of the second lies between two of the
 * first, so a clock that ticks during the check shows in the first plan's runs.
 */
final class Evidence {
  /** A difference that chance made outlasts so many rounds once in 16,000 times at most. */
  private static final int CONVINCING_ROUNDS = 8;

  /** Chance can put the same values in other rows, which hides once that a field varies. */
  private static final int RUNS_TO_SHOW_VARIATION = 3;

  final TargetCheck check;
  private final DefinedOrder order;
  private final List<RowDigest> first;
  private final List<RowDigest> second;
  private List<RowDigest> firstAgain;
  private List<RowDigest> secondAgain;
  private int runsOfFirst = 1;
  private int rounds = 1;
  private BitSet loose;

  /** The fields whose values differ between runs of the first plan. */
  private final Set<String> varying;

  private final List<SteadyValues> steady = new ArrayList<>();

  /** The runs have left the given fields out of their row hashes already. */
  Evidence(TargetCheck check, RunResult a, RunResult b, Set<String> leftOut) {
    this.check = check;
    order = check.order(a);
    first = check.digests(a);
    second = check.digests(b);
    firstAgain = first;
    secondAgain = second;
    loose = order.interchangeable(rows());
    varying = new LinkedHashSet<>(leftOut);
  }

  int rows() {
    return Math.toIntExact(DigestComparison.rows(first));
  }

  Set<String> varying() {
    return varying;
  }

  void addFirst(RunResult run) {
    firstAgain = check.digests(run);
    runsOfFirst++;
    if (DigestComparison.rows(firstAgain) == rows()
        && varying.addAll(DigestComparison.fieldsWithOtherValues(first, firstAgain))) {
      steady.clear();
    }
    if (canLeaveOut() && repeats() && compare(first, firstAgain, loose).isPresent()) {
      loose = allLoose();
    }
  }

  void addSecond(RunResult run) {
    secondAgain = check.digests(run);
    rounds++;
    if (!remembersEveryValue()) {
      steady.clear();
      return;
    }
    if (steady.isEmpty()) {
      varying.forEach(field -> steady.add(new SteadyValues(field, varying)));
      steady.forEach(values -> values.addRound(first, second));
    }
    steady.forEach(values -> values.addRound(firstAgain, secondAgain));
  }

  /** False if the runs were too large to take the varying fields out of their hashes afterwards. */
  boolean canLeaveOut() {
    return all().stream().allMatch(digest -> digest.canLeaveOut(varying));
  }

  /** Whether further runs could change the finding. In a hurry, only those that it needs count. */
  boolean wantsMoreRuns(boolean hurry) {
    if (difference().filter(found -> !found.row().isPresent()).isPresent()) {
      return false;
    }
    if (!repeats()) {
      return runsOfFirst < RUNS_TO_SHOW_VARIATION && DigestComparison.rows(firstAgain) == rows();
    }
    if (!varying.isEmpty() && steady.isEmpty() && remembersEveryValue()) {
      return true;
    }
    Optional<SteadyValues> disputed = disputed();
    if (!difference().isPresent()) {
      int enough = hurry ? RUNS_TO_SHOW_VARIATION : CONVINCING_ROUNDS;
      return disputed.filter(values -> values.rounds() < enough).isPresent();
    }
    boolean mayBeChance = check.mayUseClockOrChance() || !varying.isEmpty();
    return runsOfFirst == rounds || (mayBeChance && !hurry && rounds < CONVINCING_ROUNDS);
  }

  /** Whether neither plan gave the target a row, and its columns agree. */
  boolean isEmpty() {
    return rows() == 0 && !difference().isPresent();
  }

  void reportTo(Verdict verdict) {
    Optional<Difference> difference = difference();
    if (!difference.isPresent()) {
      difference = disputed().map(values -> steadyValuesDiffer(values.field()));
    }
    boolean inColumns = difference().filter(found -> !found.row().isPresent()).isPresent();
    Optional<String> obstacle = inColumns ? Optional.empty() : obstacle(difference.isPresent());
    if (obstacle.isPresent()) {
      verdict.unchecked.put(check.name(), obstacle.get());
    } else if (difference.isPresent()) {
      verdict.differences.add(difference.get());
    } else {
      verdict.matches.add(new Verdict.Match(check.name(), rows(), comparedOrder(), varying));
    }
  }

  private Optional<String> obstacle(boolean differs) {
    boolean unexplained = !varying.isEmpty() && !check.mayUseClockOrChance();
    if (!repeats()) {
      return Optional.of("the first plan gives it other rows on every run");
    } else if (order.valuesDependOnTiming() && (differs || unexplained)) {
      return Optional.of("its values depend on how streams interleave, and they differed");
    } else if (!differs
        && !varying.isEmpty()
        && first.stream().allMatch(digest -> varying.containsAll(digest.names))) {
      return Optional.of("all its fields change from run to run");
    }
    return Optional.empty();
  }

  private Difference steadyValuesDiffer(String field) {
    return new Difference(
        check.name(),
        OptionalLong.empty(),
        field,
        "values differ that do not change from run to run");
  }

  private Verdict.Order comparedOrder() {
    List<RowDigest> filled =
        without(first).stream().filter(digest -> digest.rows() > 0).collect(Collectors.toList());
    if (filled.size() != 1 || (rows() > 1 && loose.equals(allLoose()))) {
      return Verdict.Order.NONE;
    }
    RowDigest rows = filled.get(0);
    return loose.stream().allMatch(row -> rows.rowHash(row) == rows.rowHash(row - 1))
        ? Verdict.Order.ALL
        : Verdict.Order.KEYS;
  }

  private Optional<Difference> difference() {
    Optional<Difference> found = compare(first, second, loose);
    return found.isPresent() || rounds == 1 ? found : compare(first, secondAgain, loose);
  }

  private Optional<SteadyValues> disputed() {
    return steady.stream().filter(SteadyValues::differ).findFirst();
  }

  private boolean repeats() {
    return runsOfFirst == 1 || !compare(first, firstAgain, allLoose()).isPresent();
  }

  private Optional<Difference> compare(List<RowDigest> a, List<RowDigest> b, BitSet tied) {
    return DigestComparison.of(check.name(), without(a), without(b), tied);
  }

  private BitSet allLoose() {
    BitSet all = new BitSet();
    all.set(1, Math.max(1, rows()));
    return all;
  }

  private List<RowDigest> without(List<RowDigest> digests) {
    return digests.stream().map(digest -> digest.without(varying)).collect(Collectors.toList());
  }

  private boolean remembersEveryValue() {
    return all().stream().allMatch(RowDigest::remembersEveryValue);
  }

  private List<RowDigest> all() {
    List<RowDigest> all = new ArrayList<>(first);
    all.addAll(second);
    all.addAll(firstAgain);
    all.addAll(secondAgain);
    return all;
  }
}
