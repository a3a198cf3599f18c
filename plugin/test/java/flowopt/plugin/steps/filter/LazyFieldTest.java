package flowopt.plugin.steps.filter;

import static flowopt.plugin.steps.filter.ConditionCompilerTest.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.steps.LocalKettle;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;

class LazyFieldTest {
  private static final String[] TEXTS =
      ("| |0|2|3| 3 |003|-3|2.5|2.54|2.55|2,55|2.6|1,234|1234|1.234,5|3%|x|a| a |A|b"
              + "|1970-01-02|1970-01-03|02/01/70")
          .split("\\|");

  /** Some are finer than a mask can print. */
  private static final List<Object> CONSTANTS =
      List.of(
          3L, 1234L, 2.55, 1234.5, new BigDecimal("2.55"), "a", " a ", "", new Date(130_000_000));

  private static RowMetaInterface layout(String type, String mask, boolean trims) {
    RowMetaInterface layout = LocalKettle.layout("field:" + type + ":lazy");
    ValueMetaInterface field = layout.getValueMeta(0);
    for (ValueMetaInterface meta : List.of(field, field.getStorageMetadata())) {
      meta.setConversionMask(mask);
      meta.setTrimType(
          trims ? ValueMetaInterface.TRIM_TYPE_BOTH : ValueMetaInterface.TRIM_TYPE_NONE);
    }
    return layout;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Integer   |            | false
          Integer   | 000        | true
          Integer   | '#,##0'    | false
          Integer   | 0%         | false
          Number    |            | true
          Number    | 0.0        | false
          Number    | '#,##0.00' | true
          BigNumber |            | false
          BigNumber | 0.0        | true
          String    |            | false
          String    |            | true
          Date      | yyyy-MM-dd | false
          Date      | dd/MM/yy   | true
          """)
  void givesKettlesAnswersUnderAnyMask(String type, String mask, boolean trims) {
    RowMetaInterface layout = layout(type, mask, trims);
    for (Object constant : CONSTANTS) {
      for (String function : List.of("=", "<", ">=", "REGEXP")) {
        Condition condition = LocalKettle.test("field", function, constant);
        RowTest compiled = ConditionCompiler.compile(condition, layout.clone());
        for (String text : TEXTS) {
          Object[] row = {text.getBytes(UTF_8)};

          assertThat(answer(compiled, row))
              .as("'%s' %s %s", text, function, constant)
              .isEqualTo(answer(same -> condition.evaluate(layout, same), row));
        }
      }
    }
  }

  @Test
  void convertsAConstantOfTheFieldsTypeOnly() {
    LazyField field = LazyField.of(layout("Integer", "000", false).getValueMeta(0)).orElseThrow();

    assertThat(field.asCompared(LocalKettle.test("field", "=", 3L).getRightExact())).contains(3L);
    assertThat(field.asCompared(LocalKettle.test("field", "=", 3.0).getRightExact())).isEmpty();
  }
}
