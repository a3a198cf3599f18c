package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.sort;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.rewrite.Rule;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class GroupInMemoryTest {
  private static final Rule RULE = new GroupInMemory();

  private static Flow grouped(String sortKeys, String aggregate) {
    return flow(
        "in > sort > group > out", sort("sort", sortKeys), group("group", "region", aggregate));
  }

  @Test
  void sortsTheGroupsInsteadOfTheRows() {
    Flow result =
        rewrites(
            RULE,
            start(grouped("region", "n:id:FIRST"), "group=fits-in-memory"),
            "group",
            "in > group > sort > out");

    assertThat(result.step("group").type()).isEqualTo("MemoryGroupBy");
  }

  @Test
  void refusesWithoutTheFactOrTheAggregate() {
    refuses(RULE, start(grouped("region", "n:id:SUM")), "group", "may not fit");
    refuses(
        RULE,
        start(grouped("region", "n:id:STD_DEV_SAMPLE"), "group=fits-in-memory"),
        "group",
        "lacks one of its aggregates");
  }

  @Test
  void keepsASortThatIgnoresCaseForTheGroupsOnceTheKeysAreAssertedToBeExact() {
    Flow flow =
        flow(
            "in > sort > group > out",
            Steps.with(sort("sort", "region"), "fields/field/case_sensitive=N"),
            group("group", "region", "n:id:SUM"));

    refuses(RULE, start(flow, "group=fits-in-memory"), "group", "tell apart keys");
    rewrites(
        RULE,
        start(flow, "group=fits-in-memory", "group=exact-keys"),
        "group",
        "in > group > sort > out");
  }

  @Test
  void keepsASortThatAlsoOrdersTheRowsOfAGroup() {
    ignores(RULE, start(grouped("region id", "n:id:FIRST"), "group=fits-in-memory"), "group");
  }

  @Test
  void refusesAggregatesThatTreatMissingValuesOtherwise() {
    Flow distinct = grouped("region", "n:id:COUNT_DISTINCT");
    refuses(RULE, start(distinct, "group=fits-in-memory"), "group", "treats it otherwise");

    Flow first =
        flow(
            "in > split > sort > group > out",
            Steps.split("split", "customer", "part"),
            sort("sort", "region"),
            group("group", "region", "n:part:FIRST"));
    refuses(RULE, start(first, "group=fits-in-memory"), "group", "treats it otherwise");
  }
}
