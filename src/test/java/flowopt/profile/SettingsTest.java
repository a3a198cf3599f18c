package flowopt.profile;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Step step(String settings) {
    return new RunnableFlow().step("s", "Any", settings).flow().step("s");
  }

  private static String resolved(RunnableFlow sketch) {
    Flow flow = sketch.flow();
    return Settings.resolved(flow.step("s"), flow, new Variables(flow, Map.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "<send_true_to>a</send_true_to>, <send_true_to>b</send_true_to>",
    "<from>a</from><distribute>N</distribute>, <from>b</from>",
    "<cases><case><target_step>a</target_step></case></cases>, <cases><case/></cases>",
    "<httpPassword>a</httpPassword>, <httpPassword>b</httpPassword>",
    "<attributes><group>pinned</group></attributes>, <description>new</description>",
    "<a>1</a><b>2</b><c/>, <B>2</B><a>1</a>",
  })
  void wiringMarksPasswordsAndSpellingLeaveTheFingerprintAlone(String before, String after) {
    assertThat(Settings.fingerprint(step(before)))
        .isEqualTo(Settings.fingerprint(step(after).at(300, 40)));
  }

  @ParameterizedTest
  @CsvSource({
    "<a>1</a>, <a>2</a>",
    "<copies>1</copies>, <copies>2</copies>",
    "<f><name>a</name></f>, <f><name>b</name></f>",
    "<lookup><key>a</key></lookup>, <lookup><key>b</key></lookup>",
    "<i>1</i><i>2</i>, <i>2</i><i>1</i>",
    "<i/><i>1</i>, <i>1</i><i/>",
  })
  void anySettingChangesIt(String before, String after) {
    assertThat(Settings.fingerprint(step(before))).isNotEqualTo(Settings.fingerprint(step(after)));
  }

  @Test
  void targetsAreAlikeOnlyWithTheSameDefaultsAndConnection() {
    String parameter =
        "<parameters><parameter><name>OUT</name><default_value>%s</default_value></parameter></parameters>";
    String file = "${Internal.Entry.Current.Directory}/${OUT}";
    String table = "<connection>db</connection>";

    assertThat(resolved(new RunnableFlow().write("s", file).info(parameter.formatted("a"))))
        .isEqualTo(resolved(new RunnableFlow().write("s", file).info(parameter.formatted("a"))))
        .isNotEqualTo(resolved(new RunnableFlow().write("s", file).info(parameter.formatted("b"))));
    assertThat(resolved(new RunnableFlow().h2("db", "one").step("s", "TableOutput", table)))
        .isNotEqualTo(resolved(new RunnableFlow().h2("db", "two").step("s", "TableOutput", table)));
  }
}
