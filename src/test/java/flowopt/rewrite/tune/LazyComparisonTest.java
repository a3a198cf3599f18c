package flowopt.rewrite.tune;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LazyComparisonTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Date    | format=yyyy-MM-dd | value/text=2024/05/01 00:00:00.000 | true
          Date    | format=yyyy-MM-dd | value/text=2024/05/01 12:00:00.000 | false
          Date    | format=dd.MM.yy   | value/text=2024/05/01 00:00:00.000 | false
          Integer | format=#          | value/text=1500                    | true
          Integer | format=#,##0      | value/text=1500                    | false
          Integer | format=#          | rightvalue=x                       | false
          Integer | format=#,##0      | function=IS NULL                   | true
          Number  | format=#.#        | value/text=1.25                    | true
          Number  | format=#.#        | value/text=0.000000000001          | false
          Number  | decimal=x         | value/text=1.25                    | false
          String  | format=           | value/text=north                   | true
          String  | format=           | value/text=Süd                     | false
          """)
  void lazyConversionChangesOnlyWhereTheConstantSurvivesAsText(
      String type, String field, String test, boolean survives) {
    Step in = with(csv("in", "x:" + type + " id:String"), "fields/field/" + field);
    Step keep =
        with(
            filter("keep", "x > 1"),
            "compare/condition/value/type=" + type,
            "compare/condition/" + test);
    Plan plan = start(flow("in > keep > out", in, keep, file("out", "id")), "in=clean-input");

    assertThat(
            new ConvertLazily(ConvertLazily.Switch.ON).everywhere(plan, step -> true).isPresent())
        .isEqualTo(survives);
  }
}
