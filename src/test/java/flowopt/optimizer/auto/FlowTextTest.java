package flowopt.optimizer.auto;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlowTextTest {
  private static final String XML =
      "<transformation><info><size_rowset>10</size_rowset><modified_date>today</modified_date>"
          + "</info><notepads>note</notepads><connection>host</connection>"
          + "<order></order><step>setting</step></transformation>";

  private static String keyWith(String word, String other) {
    return new FlowText("flow", XML.replace(word, other)).key();
  }

  @Test
  void onlyWhatAPlanCanDependOnIsAnEdit() {
    String key = new FlowText("flow", XML).key();
    assertThat(keyWith("today", "tomorrow")).isEqualTo(key);
    assertThat(keyWith(">note<", ">other<")).isEqualTo(key);
    assertThat(keyWith("host", "standby")).isEqualTo(key);
    assertThat(keyWith("setting", "other")).isNotEqualTo(key);
    assertThat(new FlowText("flow", XML, "  ").key()).isNotEqualTo(key);
    assertThat(keyWith("10", "20")).isNotEqualTo(key);
  }
}
