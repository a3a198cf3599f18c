package flowopt.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AudienceTest {
  @Test
  void eachInterfaceNamesWhatItHas() {
    String text = "'in' could not read a file; check its path and --param, or lower --sample.";

    assertThat(Audience.COMMAND.reword(text)).isEqualTo(text);
    assertThat(Audience.SPOON.reword(text))
        .endsWith("and the parameters under Measure, or lower the sample under Measure.");
    assertThat(Audience.JOB.reword(text)).contains("its path and the job's variables");
  }

  @Test
  void aNameThatLooksLikeAnOptionStays() {
    String text = "'Ann's --param step' and 'x --sample' stay put";

    assertThat(Audience.SPOON.reword(text)).isEqualTo(text);
  }
}
