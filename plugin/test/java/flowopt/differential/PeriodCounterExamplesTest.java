package flowopt.differential;

import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sums for each month, where the month's digits are parsed only behind the subtotals. */
class PeriodCounterExamplesTest extends CounterExamples {
  @ParameterizedTest
  @CsvSource({"'', StringCut", "'#', StringCut", "000, StringCut", "M0, Janino"})
  void leadingZerosAndEmptyDatesGiveTheSameMonths(String mask, String cutter) throws IOException {
    Step in =
        source(
            "in",
            "day:Date id:Integer",
            40,
            i -> (i % 7 == 0 ? "" : "2024-%02d-01".formatted(1 + i % 12)) + "," + i);
    Step month = calc("part", "month", "MONTH_OF_DATE", "day", "");
    Flow flow =
        Sketch.flow(
            "in > part > sum > sort > out",
            with(in, "fields/field/format=yyyy-MM-dd"),
            with(month, "calculation/conversion_mask=" + mask),
            with(group("sum", "month", "total:id:SUM"), "type=MemoryGroupBy"),
            sort("sort", "month"),
            file("out", "month total"));

    Flow tuned = keepsItsOutput(flow, "in=exact-format", "sort=ties-do-not-matter");

    assertThat(tuned.step("Parts of day").type()).isEqualTo(cutter);
    assertThat(tuned.find("sum (subtotals)")).isPresent();
  }
}
