package flowopt.profile.check;

import flowopt.profile.run.Hashes;
import flowopt.profile.run.RowDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Compares a field in which only some values change from run to run, such as a date that defaults
 * to now. A value stands against the other plan while one plan has given it on every run and the
 * other on none. Its row is known by the fields that do not change.
 *
 * <p>A value that both plans draw by the same chance stands for a further round with a probability
 * of p(1 - p), which is a quarter at most.
 */
final class SteadyValues {
  private final String field;
  private final Set<String> varying;
  private long[] onlyInFirst = {};
  private long[] onlyInSecond = {};
  private int rounds;
  private boolean byChance;

  SteadyValues(String field, Set<String> varying) {
    this.field = field;
    this.varying = varying;
  }

  /** The digests must remember all their fields. */
  void addRound(List<RowDigest> first, List<RowDigest> second) {
    long[] a = valuesIn(first);
    long[] b = valuesIn(second);
    int before = standing();
    onlyInFirst = kept(rounds == 0 ? a : onlyInFirst, a, b);
    onlyInSecond = kept(rounds == 0 ? b : onlyInSecond, b, a);
    // The second round removes what the clock made.
    byChance |= ++rounds > 2 && standing() < before;
  }

  int rounds() {
    return rounds;
  }

  boolean differ() {
    return standing() > 0 && !byChance;
  }

  String field() {
    return field;
  }

  private int standing() {
    return onlyInFirst.length + onlyInSecond.length;
  }

  private static long[] kept(long[] standing, long[] own, long[] other) {
    return Arrays.stream(standing)
        .filter(value -> Arrays.binarySearch(own, value) >= 0)
        .filter(value -> Arrays.binarySearch(other, value) < 0)
        .toArray();
  }

  private long[] valuesIn(List<RowDigest> digests) {
    return digests.stream()
        .filter(digest -> digest.names.contains(field))
        .flatMapToLong(
            digest -> {
              RowDigest rest = digest.without(varying);
              int column = digest.names.indexOf(field);
              return IntStream.range(0, digest.rows())
                  .mapToLong(row -> Hashes.chain(rest.rowHash(row), digest.fieldHash(row, column)));
            })
        .sorted()
        .toArray();
  }
}
