package flowopt.plugin.steps.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.plugin.steps.Canvas;
import flowopt.plugin.steps.LocalKettle;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;

class JoinFieldsTest {
  private static Object key(String type, Object stored, Consumer<ValueMetaInterface> format) {
    RowMetaInterface layout = LocalKettle.layout("key:" + type);
    format.accept(layout.getValueMeta(0));
    return new JoinFields(Canvas.stream("a", "key", "", "1", "rows"), layout)
        .key(new Object[] {stored}, 1);
  }

  @Test
  void readsTextAsKettleDoes() {
    assertThat(key("String", " x ", meta -> {})).isEqualTo(" x ");
    assertThat(key("String", "", meta -> {})).isNull();
    assertThat(key("String", " x ", meta -> meta.setTrimType(ValueMetaInterface.TRIM_TYPE_BOTH)))
        .isEqualTo("x");
    assertThat(
            key(
                "String",
                "x",
                meta -> {
                  meta.setLength(3);
                  meta.setOutputPaddingEnabled(true);
                }))
        .isEqualTo("x  ");
  }

  @Test
  void aValueOfAnotherClassThanItsFieldIsLeftToKettle() {
    assertThat(key("String", 7L, meta -> {})).isEqualTo("7");
    assertThatThrownBy(() -> key("Integer", "7", meta -> {})).isInstanceOf(BadInputException.class);
  }
}
