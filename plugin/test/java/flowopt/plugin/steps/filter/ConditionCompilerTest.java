package flowopt.plugin.steps.filter;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.steps.LocalKettle;
import flowopt.plugin.steps.RandomConditions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

class ConditionCompilerTest {
  private static final String NULLS_SETTING = "KETTLE_FILTER_TREAT_NULLS_AS_NOT_ZERO";

  static String answer(RowTest test, Object[] row) {
    try {
      return String.valueOf(test.test(row));
    } catch (KettleValueException | RuntimeException e) {
      return "fails";
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"N", "Y"})
  void givesKettlesAnswersAndFailsWhereKettleDoes(String nullsAreNotZero) {
    RowMetaInterface layout = LocalKettle.layout(RandomConditions.FIELDS);
    System.setProperty(NULLS_SETTING, nullsAreNotZero);
    try {
      for (long seed = 0; seed < 1500; seed++) {
        RandomConditions random = new RandomConditions(seed, true);
        // Copying, like loading, turns a missing operator into AND.
        Condition condition = (Condition) random.condition(2).clone();
        RowTest compiled = ConditionCompiler.compile(condition, layout);
        // A fresh copy for each row, because Kettle's ENDS WITH remembers earlier ones.
        RowTest kettle = row -> ((Condition) condition.clone()).evaluate(layout, row);
        List<Object[]> rows = random.rows(20);

        assertThat(rows.stream().map(row -> answer(compiled, row)).toList())
            .as("seed %d: %s", seed, condition)
            .isEqualTo(rows.stream().map(row -> answer(kettle, row)).toList());
      }
    } finally {
      System.clearProperty(NULLS_SETTING);
    }
  }

  @Test
  void endsWithANullFieldIsFalseWhateverCameBefore() throws KettleValueException {
    RowTest test =
        ConditionCompiler.compile(
            new Condition("text", Condition.FUNC_ENDS_WITH, "end", null),
            LocalKettle.layout("text:String end:String"));

    assertThat(test.test(new Object[] {"ab", "b"})).isTrue();
    assertThat(test.test(new Object[] {"ab", null})).isFalse();
  }
}
