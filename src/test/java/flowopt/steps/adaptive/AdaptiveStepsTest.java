package flowopt.steps.adaptive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Described;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import flowopt.steps.route.Conjunction;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdaptiveStepsTest {
  private static Element isNull(String field) {
    return Element.of("condition").with("leftvalue", field).with("function", "IS NULL");
  }

  private static String conditions(Element... conditions) {
    return Element.of("conditions", conditions).toString();
  }

  @Test
  void filterReadsTheFieldsOfEveryConditionAndDropsRows() {
    StepFacts facts =
        Described.facts(
            AdaptiveFilter.TYPE, "a:Integer b:String c:Date", conditions(isNull("a"), isNull("c")));

    assertThat(Described.readNames(facts)).containsExactly("a", "c");
    assertThat(facts.drops()).isTrue();
    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
  }

  @Test
  void filterCanThrowIfOneConditionCan() {
    assertThat(
            Described.facts(
                    AdaptiveFilter.TYPE,
                    "a:Integer b:Integer:lazy",
                    conditions(isNull("a"), isNull("b")))
                .throwReason())
        .hasValue("'b' is converted lazily");
  }

  @Test
  void filterWithBothTargetsLosesNoRow() {
    String targets = "<send_true_to>yes</send_true_to><send_false_to>no</send_false_to>";
    StepFacts facts =
        Described.step(AdaptiveFilter.TYPE, targets + conditions(isNull("a")))
            .input("in", "a:Integer")
            .neighbour("yes")
            .neighbour("no")
            .facts();

    assertThat(facts.drops()).isFalse();
    assertThat(facts.links()).extracting(Link::stepKey).containsExactly("yes", "no");
  }

  @Test
  void newerFormatIsNotUnderstood() {
    String settings = "<format_version>2</format_version>" + conditions(isNull("a"));

    assertThat(Described.notUnderstood(Described.facts(AdaptiveFilter.TYPE, "a:Integer", settings)))
        .hasValue("a newer flowopt saved it");
  }

  @Test
  void createdStepHoldsTheConditionsWithoutTheirOperators() {
    Step step =
        AdaptiveFilter.create(
            "Both",
            List.of(
                new Conjunction.Term(isNull("a")),
                new Conjunction.Term(isNull("b").with("operator", "AND"))));

    assertThat(step.is(AdaptiveFilter.TYPE)).isTrue();
    assertThat(step.xml().all("conditions/condition"))
        .extracting(Element::toString)
        .containsExactly(isNull("a").toString(), isNull("b").toString());
  }

  @Test
  void refusesToCreateAStepThatCouldNotRun() {
    assertThatIllegalArgumentException().isThrownBy(() -> AdaptiveFilter.create("x", List.of()));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                AdaptiveFilter.create(
                    "x", Collections.nCopies(65, new Conjunction.Term(isNull("a")))));
  }

  @Test
  void joinStaysPutAndWritesItsStreamsSideBySideInTheListedOrder() {
    String stream = "<stream><from>%s</from><key>id</key><time_field>t</time_field></stream>";
    String streams = stream.formatted("b") + stream.formatted("a") + stream.formatted("c");
    StepFacts facts =
        Described.step(AdaptiveJoin.TYPE, "<streams>" + streams + "</streams>")
            .input("a", "id:Integer t:Date x:String")
            .input("b", "id:Integer t:Date")
            .input("c", "t:Date id:Integer")
            .facts();

    assertThat(facts.output()).hasToString("id, t, id_1, t_1, x, t_2, id_2");
    assertThat(facts.isUnderstood()).isTrue();
    assertThat(facts.fixedReason()).hasValue("it combines several streams");
    assertThat(facts.join()).isEmpty();
  }
}
