package flowopt.profile.check;

import flowopt.ktr.Names;
import flowopt.profile.run.RowDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the first difference between what one target got from two plans. */
final class DigestComparison {
  private static final String REORDERED = "the same rows come in another order";

  private final String target;

  private DigestComparison(String target) {
    this.target = target;
  }

  /**
   * Each side has a digest for each row set into the target. Bit i of {@code loose} is set if the
   * first plan's row i may change places with the row before.
   */
  static Optional<Difference> of(
      String target, List<RowDigest> first, List<RowDigest> second, BitSet loose) {
    return Optional.ofNullable(new DigestComparison(target).compare(first, second, loose));
  }

  /** The fields whose values differ, in whatever rows they are. */
  static List<String> fieldsWithOtherValues(List<RowDigest> first, List<RowDigest> second) {
    return first.stream()
        .flatMap(digest -> digest.names.stream())
        .distinct()
        .filter(field -> sumOf(first, field) != sumOf(second, field))
        .collect(Collectors.toList());
  }

  static long rows(List<RowDigest> digests) {
    return digests.stream().mapToLong(RowDigest::rows).sum();
  }

  private @Nullable Difference compare(
      List<RowDigest> first, List<RowDigest> second, BitSet loose) {
    if ((rows(first) == 0) != (rows(second) == 0)) {
      return atRow(0, null, counts(first, second));
    }
    List<List<RowDigest>> firstLayouts = byLayout(first);
    List<List<RowDigest>> secondLayouts = byLayout(second);
    if (firstLayouts.size() != secondLayouts.size()) {
      return new Difference(target, "its inputs have other columns in the second plan");
    }
    for (int i = 0; i < firstLayouts.size(); i++) {
      List<RowDigest> a = firstLayouts.get(i);
      List<RowDigest> b = secondLayouts.get(i);
      Difference difference = columns(a.get(0), b.get(0));
      if (difference == null) {
        difference = rowsOf(a, b, loose);
      }
      if (difference != null) {
        return difference;
      }
    }
    return null;
  }

  private @Nullable Difference rowsOf(List<RowDigest> a, List<RowDigest> b, BitSet loose) {
    if (a.size() == 1 && b.size() == 1 && loose.isEmpty()) {
      return inOrder(a, b);
    }
    Difference difference = asMultisets(a, b);
    if (difference != null || a.size() > 1 || loose.nextClearBit(1) >= rows(a)) {
      return difference;
    }
    return b.size() > 1
        ? new Difference(target, "only the first plan defines the order of its rows")
        : inOrderOfKeys(a.get(0), b.get(0), loose);
  }

  /** Both have the same rows. Each run of ties must hold the same ones. */
  private @Nullable Difference inOrderOfKeys(RowDigest a, RowDigest b, BitSet loose) {
    int start = 0;
    long surplus = 0;
    for (int row = 0; row < a.rows(); row++) {
      surplus += a.rowHash(row) - b.rowHash(row);
      if (!loose.get(row + 1)) {
        if (surplus != 0) {
          return atRow(start, null, REORDERED);
        }
        start = row + 1;
      }
    }
    return null;
  }

  /** Inputs cannot be paired by name, since a plan may put another step before the target. */
  private static List<List<RowDigest>> byLayout(List<RowDigest> digests) {
    boolean anyRows = rows(digests) > 0;
    Map<String, List<RowDigest>> layouts = new TreeMap<>();
    for (RowDigest digest : digests) {
      if (digest.rows() > 0 || !anyRows) {
        layouts
            .computeIfAbsent(digest.names + " " + digest.formats, layout -> new ArrayList<>())
            .add(digest);
      }
    }
    return new ArrayList<>(layouts.values());
  }

  private @Nullable Difference columns(RowDigest a, RowDigest b) {
    for (int i = 0; i < Math.max(a.names.size(), b.names.size()); i++) {
      if (!nameAt(a, i).equals(nameAt(b, i))) {
        return inColumn(
            (i < a.names.size() ? a : b).names.get(i),
            "column " + (i + 1) + " is " + versus(nameAt(a, i), nameAt(b, i)));
      }
    }
    for (int i = 0; i < Math.min(a.formats.size(), b.formats.size()); i++) {
      for (Map.Entry<String, String> setting : a.formats.get(i).entrySet()) {
        String other = b.formats.get(i).getOrDefault(setting.getKey(), "");
        if (!Objects.equals(setting.getValue(), other)) {
          return inColumn(
              a.names.get(i),
              "its "
                  + setting.getKey()
                  + " is "
                  + versus(Names.quote(setting.getValue()), Names.quote(other)));
        }
      }
    }
    return null;
  }

  private static String nameAt(RowDigest digest, int column) {
    return column < digest.names.size() ? Names.quote(digest.names.get(column)) : "missing";
  }

  private @Nullable Difference inOrder(List<RowDigest> first, List<RowDigest> second) {
    RowDigest a = first.get(0);
    RowDigest b = second.get(0);
    int common = Math.min(a.rows(), b.rows());
    int row =
        IntStream.range(0, common)
            .filter(i -> a.rowHash(i) != b.rowHash(i))
            .findFirst()
            .orElse(common);
    if (row == common) {
      return a.rows() == b.rows() ? null : atRow(row, null, counts(first, second));
    }
    String field =
        a.remembersFieldsOf(row)
            ? firstField(a, column -> a.fieldHash(row, column) != b.fieldHash(row, column))
            : fieldWithOtherValues(first, second);
    if (a.rows() != b.rows()) {
      return atRow(row, field, "the values differ, and " + counts(first, second));
    }
    boolean reordered = Arrays.equals(sortedHashes(first), sortedHashes(second));
    return atRow(row, field, reordered ? REORDERED : "the values differ");
  }

  private @Nullable Difference asMultisets(List<RowDigest> a, List<RowDigest> b) {
    long[] inFirst = sortedHashes(a);
    long[] inSecond = sortedHashes(b);
    if (Arrays.equals(inFirst, inSecond)) {
      return null;
    }
    boolean firstHasMore = inFirst.length >= inSecond.length;
    long[] candidates = hashes(firstHasMore ? a : b).toArray();
    long[] partners = firstHasMore ? inSecond : inFirst;
    int[] taken = new int[partners.length];
    int row = 0;
    for (; row < candidates.length; row++) {
      int start = lowerBound(partners, candidates[row]);
      int free = start < partners.length ? start + taken[start] : start;
      if (free == partners.length || partners[free] != candidates[row]) {
        break;
      }
      taken[start]++;
    }
    String what = "only the " + (firstHasMore ? "first" : "second") + " plan gives this row";
    return inFirst.length == inSecond.length
        ? atRow(row, fieldWithOtherValues(a, b), what)
        : atRow(row, null, what + ", and " + counts(a, b));
  }

  private static int lowerBound(long[] sorted, long value) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static @Nullable String fieldWithOtherValues(List<RowDigest> a, List<RowDigest> b) {
    return fieldsWithOtherValues(a, b).stream().findFirst().orElse(null);
  }

  private static @Nullable String firstField(RowDigest digest, IntPredicate differs) {
    return IntStream.range(0, digest.names.size())
        .filter(digest::counts)
        .filter(differs)
        .mapToObj(digest.names::get)
        .findFirst()
        .orElse(null);
  }

  private static long sumOf(List<RowDigest> digests, String field) {
    return digests.stream().mapToLong(digest -> digest.sumOf(field)).sum();
  }

  private static long[] sortedHashes(List<RowDigest> digests) {
    return hashes(digests).sorted().toArray();
  }

  private static LongStream hashes(List<RowDigest> digests) {
    return digests.stream()
        .flatMapToLong(digest -> IntStream.range(0, digest.rows()).mapToLong(digest::rowHash));
  }

  private static String counts(List<RowDigest> a, List<RowDigest> b) {
    return "the row count is " + versus(Long.toString(rows(a)), Long.toString(rows(b)));
  }

  private static String versus(String first, String second) {
    return first + " in the first plan and " + second + " in the second";
  }

  private Difference atRow(int index, @Nullable String field, String what) {
    return new Difference(target, OptionalLong.of(index + 1L), field, what);
  }

  private Difference inColumn(String field, String what) {
    return new Difference(target, OptionalLong.empty(), field, what);
  }
}
