package flowopt.rewrite.trim;

import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.unique;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class FuseSortWithUniqueTest {
  private static final Rule RULE = new FuseSortWithUnique();

  private static Plan sorted(String keys, Step once) {
    return start(flow("in > sort > once > out", sort("sort", keys), once));
  }

  @Test
  void letsTheSortDropTheDuplicates() {
    Flow result =
        rewrites(RULE, sorted("region id", unique("once", "id region")), "once", "in > sort > out");

    assertThat(result.step("sort").xml().flag("unique_rows")).isTrue();
  }

  @Test
  void keepsAUniqueRowsThatPicksTheFirstByAFurtherKey() {
    refuses(RULE, sorted("region id", unique("once", "region")), "once", "their keys differ");
  }

  @Test
  void fusesSpoonsDefaultsOnceTheKeysAreAssertedToBeExactUnlessALaterStepCompares() {
    Step sort = with(sort("sort", "region"), "fields/field/case_sensitive=N");
    Step[] steps = {
      sort,
      unique("once", "region"),
      Steps.filter("keep", "region = north"),
      Steps.file("out", "region")
    };
    Flow flow = flow("in > sort > once > out", steps);

    refuses(RULE, start(flow), "once", "treats case otherwise");
    rewrites(RULE, start(flow, "sort=exact-keys"), "once", "in > sort > out");
    refuses(
        RULE,
        start(flow("in > sort > once > keep > out", steps), "sort=exact-keys"),
        "once",
        "a later step can see");
  }

  @Test
  void aFilterOnAnyFieldPassesOnceDuplicatesAreAssertedToBeIdentical() {
    Flow flow =
        flow(
            "in > sort > once > keep > out",
            sort("sort", "id"),
            unique("once", "id"),
            Steps.filter("keep", "region = north"));

    assertThat(Sketch.hops(Sketch.optimized(flow))).contains("keep > out");
    assertThat(Sketch.hops(Sketch.assuming(flow, "once=identical-duplicates").plan().best().flow()))
        .isEqualTo(Sketch.hops("in > keep > sort > out"));
  }

  @Test
  void keepsOneThatCountsOrIgnoresCase() {
    refuses(
        RULE,
        sorted("region", with(unique("once", "region"), "count_rows=Y", "count_field=n")),
        "once",
        "counts");
    refuses(
        RULE,
        sorted("region", with(unique("once", "region"), "fields/field/case_insensitive=Y")),
        "once",
        "case");
  }

  @Test
  void doesNotLetAFactAboutTheSortDecideWhichDuplicateIsKept() {
    Flow flow = flow("in > sort > once > out", sort("sort", "id"), unique("once", "id"));

    refuses(RULE, start(flow, "sort=order-does-not-matter"), "once", "is marked");
  }

  @Test
  void keepsUniqueRowsAheadOfAStepThatChangesAKeyInPlace() {
    Step zero = with(Steps.script("zero", "id = 0;", "id"), "fields/field/replace=Y");
    Step fused = with(sort("sort", "id"), "unique_rows=Y");

    refuses(
        RULE,
        start(
            flow("in > sort > once > zero > out", sort("sort", "id"), unique("once", "id"), zero)),
        "once",
        "change a key");
    assertThat(
            Sketch.reasons(
                flow("in > sort > pick > zero > out", fused, Steps.select("pick", "id"), zero)))
        .anyMatch(reason -> reason.startsWith("'pick': a sort that drops duplicates"));
  }
}
