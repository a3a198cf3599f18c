package flowopt.rewrite.tune;

import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class LoadLookupTableTest {
  private static final Rule RULE = new LoadLookupTable();
  private static final Flow FLOW = flow("in > db > out", dbLookup("db", "people", "id", "name"));

  @Test
  void loadsTheTableOnceAllIsAsserted() {
    Plan plan =
        start(
            FLOW, "db=table-is-stable", "db=one-row-per-key", "db=exact-keys", "db=fits-in-memory");

    assertThat(rewrites(RULE, plan, "db", "in > db > out").step("db").xml().flag("cache_load_all"))
        .isTrue();
  }

  @Test
  void asksForEachFactInTurn() {
    refuses(RULE, start(FLOW), "db", "may change");
    refuses(RULE, start(FLOW, "db=table-is-stable"), "db", "twice");
    refuses(RULE, start(FLOW, "db=table-is-stable", "db=one-row-per-key"), "db", "case or padding");
    refuses(
        RULE,
        start(FLOW, "db=table-is-stable", "db=one-row-per-key", "db=exact-keys"),
        "db",
        "may not fit");
  }

  @Test
  void leavesDatesToTheDatabase() {
    refuses(
        RULE,
        start(flow("in > db > out", csv("in", "id:Date"), dbLookup("db", "people", "id", "name"))),
        "db",
        "only the database");
  }

  @Test
  void takesNoSecondConnectionFromAPool() {
    Element pooled =
        Steps.tags(
            "connection",
            "name=db",
            "attributes/attribute/code=USE_POOLING",
            "attributes/attribute/attribute=Y");

    refuses(RULE, start(FLOW.withXml(FLOW.xml().add(pooled))), "db", "second connection");
  }
}
