package flowopt.rewrite.remove;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class RemoveNeedlessSortTest {
  private static final Rule RULE = new RemoveNeedlessSort();
  private static final String TWICE = "in > sort > look > again > out; names > look";

  @Test
  void removesASortOnTheLeadingKeysOfAnEarlierOne() {
    rewrites(
        RULE,
        start(flow(TWICE, sort("sort", "region id"), sort("again", "region"))),
        "again",
        "in > sort > look > out; names > look");
  }

  @Test
  void keepsASortOnOtherKeysOrInAnotherDirection() {
    ignores(RULE, start(flow(TWICE, sort("sort", "region id"), sort("again", "id"))), "again");
    ignores(
        RULE,
        start(
            flow(TWICE, sort("sort", "id"), with(sort("again", "id"), "fields/field/ascending=N"))),
        "again");
  }

  @Test
  void keepsTheFirstOfTwoSortsWhichOrdersTheTiesOfTheSecond() {
    ignores(RULE, start(flow(TWICE, sort("sort", "id"), sort("again", "region"))), "sort");
  }

  @Test
  void removesASortWhoseOrderTheUserGaveUp() {
    Flow flow = flow("in > sort > out", sort("sort", "id"));

    ignores(RULE, start(flow), "sort");
    rewrites(RULE, start(flow, "out=order-does-not-matter"), "sort", "in > out");
  }

  @Test
  void keepsASortThatLetsAQueryFinishBeforeItsTableIsWritten() {
    Step update =
        step(
            "out",
            "TableOutput",
            "connection=db",
            "table=customers",
            "specify_fields=Y",
            "fields/field/stream_name=id",
            "fields/field/column_name=id");
    Flow flow =
        flow(
            "in > find > sort > out",
            dbLookup("find", "customers", "customer", "name"),
            sort("sort", "id"),
            update);

    refuses(
        RULE,
        start(flow, "out=order-does-not-matter"),
        "sort",
        "'find' would no longer finish before 'out' gets rows");
  }

  @Test
  void keepsOneWhoseRegardForCaseALaterFilterInherits() {
    Step[] steps = {
      Steps.with(sort("sort", "region"), "fields/field/case_sensitive=N"),
      Steps.filter("keep", "region = north"),
      Steps.file("out", "region")
    };

    rewrites(
        RULE,
        start(flow("in > sort > out", steps), "out=order-does-not-matter"),
        "sort",
        "in > out");
    refuses(
        RULE,
        start(flow("in > sort > keep > out", steps), "out=order-does-not-matter"),
        "sort",
        "'keep' would get 'region' with another regard for case");
  }

  @Test
  void keepsOneThatConvertsALazyKeyForALookup() {
    String paths = "in > sort > look > out; names > look";
    for (String type : new String[] {"Integer", "Number"}) {
      Flow flow =
          flow(
              paths,
              Steps.with(Steps.csv("in", Steps.ORDERS), "lazy_conversion=Y"),
              sort("sort", "id"),
              Steps.csv("names", "id:" + type + " name:String"),
              Steps.lookup("look", "names", "id", "name"),
              Steps.file("out", "name"));

      refuses(
          RULE,
          start(flow, "out=order-does-not-matter"),
          "sort",
          "'look' would get 'id' with another storage");
    }
  }
}
