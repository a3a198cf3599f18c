package flowopt.rewrite.move;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Expect.stays;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class PushFilterIntoJoinTest {
  private static final String JOINED = "in > a > join > keep > out; people > b > join";

  private static Flow joined(String paths, String kind, Step keep, Step b) {
    return Sketch.flow(
        paths,
        csv("people", "customer:String region:String age:Integer"),
        sort("a", "customer"),
        b,
        join("join", kind, "a", "b", "customer"),
        keep,
        dummy("bin"));
  }

  private static Flow joined(String kind, String condition) {
    return joined(JOINED, kind, filter("keep", condition), sort("b", "customer"));
  }

  @Test
  void goesOnUpTheSideThatItReads() {
    becomes(joined("INNER", "amount = 5"), "in > keep > a > join > out; people > b > join");
    becomes(joined("INNER", "age = 5"), "in > a > join > out; people > keep > b > join");
  }

  @Test
  void usesTheNameThatTheFieldHasOnItsSide() {
    Flow result =
        becomes(
            joined("INNER", "region_1 = north"), "in > a > join > out; people > keep > b > join");

    assertThat(condition(result.step("keep"))).isEqualTo("region = north");
  }

  @Test
  void sendsEachTermToItsSide() {
    Flow result =
        becomes(
            joined("INNER", "amount = 5 AND age = 5"),
            "in > Filter amount > a > join > out; people > keep > b > join");

    assertThat(condition(result.step("Filter amount"))).isEqualTo("amount = 5");
    assertThat(condition(result.step("keep"))).isEqualTo("age = 5");
  }

  @Test
  void keepsItsDeadEnd() {
    Flow result =
        becomes(
            joined(
                JOINED + "; keep > bin",
                "INNER",
                filter("keep", "amount = 5", "out", "bin"),
                sort("b", "customer")),
            "in > keep > a > join > out; people > b > join; keep > bin");

    assertThat(result.step("keep").xml().text("send_true_to")).isEqualTo("a");
  }

  @Test
  void entersOnlyThePreservedSideOfAnOuterJoin() {
    becomes(joined("LEFT OUTER", "amount = 5"), "in > keep > a > join > out; people > b > join");
    stays(joined("LEFT OUTER", "age = 5"), "would come back from the outer join");
    stays(joined("FULL OUTER", "amount = 5"), "would come back from the outer join");
  }

  @Test
  void needsBothSidesSorted() {
    stays(
        joined(JOINED, "INNER", filter("keep", "amount = 5"), sort("b", "age")),
        "not known to be sorted");
  }

  @Test
  void staysWithFieldsOfBothSides() {
    stays(joined("INNER", "amount = 5 OR age = 5"), "fields of both inputs");
  }

  @Test
  void meetsNoRowThatTheJoinWouldHaveDroppedIfItCanThrow() {
    Flow flow = joined("INNER", "amount = five");

    stays(flow, "'keep' could fail on rows that 'join' drops");
    becomes(flow, "in > keep > a > join > out; people > b > join", "keep=never-fails");
  }

  @Test
  void entersAJoinWhoseSidesBothIgnoreCase() {
    Flow flow = joined("INNER", "age = 5");
    Flow loose =
        edited(
            edited(flow, "a", "fields/field/case_sensitive=N"),
            "b",
            "fields/field/case_sensitive=N");

    becomes(loose, "in > a > join > out; people > keep > b > join");
  }

  @Test
  void staysBehindAJoinThatTrimsOnlyItsFirstKey() {
    Flow flow =
        Sketch.flow(
            "people > b > join > keep > out; in > a > join",
            with(csv("people", "customer:String"), "fields/field/trim_type=both"),
            sort("a", "customer"),
            sort("b", "customer"),
            join("join", "INNER", "b", "a", "customer"),
            filter("keep", "amount = 5"));

    stays(flow, "to compare alike");
  }

  @Test
  void saysWhyOtherJoinsTakeNoFilter() {
    Flow flow = joined("INNER", "amount = 5");

    stays(flow.edit().put(query("people")).build(), "a profile would show their types");
    stays(flow.edit().put(step("join", "JoinRows", "main=a")).build(), "only a Merge join");
  }

  private static Flow edited(Flow flow, String step, String setting) {
    return flow.edit().put(with(flow.step(step), setting)).build();
  }
}
