package flowopt.plugin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyTest {
  private static Survey of(long rows, long wanted, long maxBytes) {
    Survey survey = new Survey(wanted, maxBytes);
    for (long row = 0; row < rows; row++) {
      survey.add(new Object[] {row});
    }
    return survey;
  }

  private static List<Long> numbers(List<Object[]> rows) {
    return rows.stream().map(row -> (Long) row[0]).toList();
  }

  @ParameterizedTest
  @CsvSource({"1500, 1", "1500, 999", "2001, 1000", "77777, 1000", "500000, 130"})
  void picksAsManyAsAskedInOrderFromAllOver(long rows, int wanted) {
    List<Long> picked = numbers(of(rows, 1000, Long.MAX_VALUE).pick(wanted));

    assertThat(picked).hasSize(wanted).isSorted().doesNotHaveDuplicates();
    assertThat(picked.stream().filter(row -> row >= rows / 2).count())
        .isBetween((long) (wanted * 0.47), (long) (wanted * 0.53) + 1);
  }

  @Test
  void keepsFewerRowsWhereTheyWouldNotFit() {
    long fitting = 1000;
    List<Long> all =
        numbers(of(100_000, 10_000, fitting * RowBytes.of(new Object[] {1L})).pick(10_000));

    assertThat(all).hasSizeBetween(200, (int) fitting);
    assertThat(all.get(all.size() - 1)).isGreaterThan(98_000);
  }
}
