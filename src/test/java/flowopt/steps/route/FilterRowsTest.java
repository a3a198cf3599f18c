package flowopt.steps.route;

import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterRowsTest {
  private static StepFacts filter(String column, String targets) {
    String condition = each("condition", "leftvalue=a, function=IS NULL");
    return Described.step("FilterRows", tags(targets) + "<compare>" + condition + "</compare>")
        .input("in", column)
        .neighbour("yes")
        .neighbour("no")
        .facts();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|0|true",
        "send_true_to=yes|1|true",
        "send_false_to=no|1|true",
        "send_true_to=yes, send_false_to=gone|1|true",
        "send_true_to=yes, send_false_to=no|2|false"
      })
  void dropsRowsUnlessBothTargetsExist(String targets, int links, boolean drops) {
    var facts = filter("a:String", targets);

    assertThat(facts.links()).hasSize(links);
    assertThat(facts.drops()).isEqualTo(drops);
    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.changesFields()).isFalse();
  }

  @Test
  void staysPutWhereItWouldResetADescendingFlag() {
    assertThat(filter("a:Integer:descending", "").fixedReason())
        .hasValue("it resets the descending flag that a sort put on 'a'");
  }
}
