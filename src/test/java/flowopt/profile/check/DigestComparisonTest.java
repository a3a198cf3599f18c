package flowopt.profile.check;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.profile.run.Hashes;
import flowopt.profile.run.RowDigest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DigestComparisonTest {
  /** Each character of a row is one value. */
  private static RowDigest digest(String names, String type, String... rows) {
    List<String> columns = List.of(names.split(" "));
    RowDigest digest =
        new RowDigest(
            "t", columns, Collections.nCopies(columns.size(), Map.of("type", type)), Set.of());
    for (String row : rows) {
      digest.add(row.chars().mapToLong(value -> Hashes.chain(0, value)).toArray());
    }
    return digest.trimmed();
  }

  private static List<RowDigest> rows(String... rows) {
    return List.of(digest("a b", "String", rows));
  }

  private static String compare(List<RowDigest> first, List<RowDigest> second, boolean ordered) {
    BitSet loose = new BitSet();
    loose.set(1, Math.max(1, (int) DigestComparison.rows(first)), !ordered);
    return DigestComparison.of("t", first, second, loose).map(Object::toString).orElse("same");
  }

  @Test
  void theFirstDifferenceIsNamedByRowAndField() {
    assertThat(compare(rows("1x", "2y", "3z"), rows("1x", "2y", "3z"), true)).isEqualTo("same");
    assertThat(compare(rows("1x", "2y", "3z"), rows("1x", "2Y", "4z"), true))
        .isEqualTo("target 't', row 2, field 'b': the values differ");
  }

  @Test
  void orderCountsOnlyWhereItIsDefined() {
    assertThat(compare(rows("1x", "2y"), rows("2y", "1x"), true))
        .isEqualTo("target 't', row 1, field 'a': the same rows come in another order");
    assertThat(compare(rows("1x", "2y"), rows("2y", "1x"), false)).isEqualTo("same");
  }

  @Test
  void onlyTiedRowsMayChangePlaces() {
    BitSet secondTiesWithFirst = BitSet.valueOf(new long[] {0b10});
    List<RowDigest> first = rows("1x", "1y", "2z");
    assertThat(DigestComparison.of("t", first, rows("1y", "1x", "2z"), secondTiesWithFirst))
        .isEmpty();
    assertThat(DigestComparison.of("t", first, rows("1x", "2z", "1y"), secondTiesWithFirst))
        .map(Difference::what)
        .contains("the same rows come in another order");
  }

  @Test
  void aSecondInputLosesADefinedOrder() {
    List<RowDigest> split = List.of(digest("a b", "String", "1x"), digest("a b", "String", "2y"));
    assertThat(compare(rows("1x", "2y"), split, true))
        .isEqualTo("target 't': only the first plan defines the order of its rows");
  }

  @Test
  void missingRowsAreCounted() {
    assertThat(compare(rows("1x", "2y"), rows("1x"), true))
        .isEqualTo("target 't', row 2: the row count is 2 in the first plan and 1 in the second");
    assertThat(compare(rows(), rows("1x"), false)).contains("row 1: the row count is 0 in");
  }

  @Test
  void aMultisetCountsItsDuplicates() {
    assertThat(compare(rows("1x", "1x", "1y"), rows("1x", "1y", "1y"), false))
        .isEqualTo("target 't', row 2, field 'b': only the first plan gives this row");
    assertThat(compare(rows("1y", "1x"), rows("1x", "1y", "1x"), false))
        .startsWith("target 't', row 3: only the second plan gives this row");
  }

  @Test
  void valuesThatSwapRowsAreADifference() {
    assertThat(compare(rows("1x", "2y"), rows("1y", "2x"), false))
        .isEqualTo("target 't', row 1: only the first plan gives this row");
  }

  @Test
  void rowsMayArriveOverOtherHops() {
    List<RowDigest> split = List.of(rows("2y").get(0), rows().get(0), rows("1x").get(0));

    assertThat(compare(rows("1x", "2y"), split, false)).isEqualTo("same");
  }

  @Test
  void columnsAndFormatsCount() {
    assertThat(compare(rows(), List.of(digest("b a", "String")), true))
        .endsWith("field 'a': column 1 is 'a' in the first plan and 'b' in the second");
    assertThat(compare(rows("1x"), List.of(digest("a b c", "String", "1xy")), true))
        .endsWith("field 'c': column 3 is missing in the first plan and 'c' in the second");
    assertThat(compare(rows("1x"), List.of(digest("a b", "Date", "1x")), true))
        .endsWith("field 'a': its type is 'String' in the first plan and 'Date' in the second");
  }

  @Test
  void aFieldIsStillNamedPastTheRowsWhoseFieldsAreRemembered() {
    String[] first = new String[5_000];
    Arrays.fill(first, "x".repeat(1_000));
    String[] second = first.clone();
    second[4_999] = "xy" + "x".repeat(998);
    String names = "a b" + " c".repeat(998);
    RowDigest digest = digest(names, "String", first);

    assertThat(digest.remembersFieldsOf(4_999)).isFalse();
    assertThat(compare(List.of(digest), List.of(digest(names, "String", second)), true))
        .isEqualTo("target 't', row 5000, field 'b': the values differ");
  }
}
