package flowopt.rewrite.move;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Expect.stays;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Expect;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class PushFilterIntoUnionTest {
  private static final String APPENDED = "in > a > both > keep > out; more > b > both";
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step MORE = csv("more", ORDERS);

  private static Flow flow(String paths, Step keep, Step more) {
    String code = "var score = amount * 2;";
    return Sketch.flow(
        paths,
        keep,
        more,
        script("a", code, "score"),
        script("b", code, "score"),
        append("both", "a", "b"),
        dummy("bin"));
  }

  @Test
  void putsACopyOnEachInputOfAnAppend() {
    becomes(flow(APPENDED, KEEP, MORE), "in > keep > a > both > out; more > keep 2 > b > both");
  }

  @Test
  void putsACopyOnEachHopOfAUnion() {
    becomes(
        flow("in > a > keep > out; more > b > keep", KEEP, MORE),
        "in > keep > a > out; more > keep 2 > b > out");
  }

  @Test
  void givesTheCopyTheSenseOfTheWorkingTarget() {
    Flow result =
        becomes(
            flow(APPENDED + "; keep > bin", filter("keep", "region <> north", "bin", "out"), MORE),
            "in > keep > a > both > out; more > keep 2 > b > both; keep > bin");

    assertThat(condition(result.step("keep 2"))).isEqualTo("NOT(region <> north)");
    assertThat(result.step("keep").xml().text("send_false_to")).isEqualTo("a");
  }

  @Test
  void staysBehindAnAppendOfStreamsWithOtherFormats() {
    stays(flow(APPENDED, KEEP, with(MORE, "fields/field/format=000")), "formats of its first row");
  }

  @Test
  void doesNotLetTwoThreadsMatchTheTextOfADate() {
    Step keep = Steps.filter("keep", "day CONTAINS x");
    String paths = "a > both > keep > out; b > both";

    Expect.stays(
        Sketch.flow(
            paths,
            Steps.csv("a", "day:Date"),
            Steps.csv("b", "day:Date"),
            Steps.dummy("both"),
            keep),
        "two threads");
    assertThat(
            Sketch.hops(
                Sketch.optimized(
                    Sketch.flow(
                        paths, Steps.query("a"), Steps.query("b"), Steps.dummy("both"), keep))))
        .noneMatch(hop -> hop.contains("keep 2"));
  }
}
