package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class RemoveLastSelectTest {
  private static final Rule RULE = new RemoveLastSelect();
  private static final String PATH = "in > pick > out";
  private static final Step PICK = select("pick", "amount id");
  private static final Step OUT = file("out", "id amount");

  @Test
  void removesOneAheadOfATargetThatNamesItsFields() {
    rewrites(RULE, start(flow(PATH, PICK, OUT)), "pick", "in > out");
  }

  @Test
  void keepsOneAheadOfAStepThatSeesWholeRows() {
    ignores(RULE, start(flow(PATH, PICK, file("out", ""))), "pick");
    ignores(RULE, start(flow(PATH, PICK, OUT), "out=target"), "pick");
    ignores(RULE, start(flow(PATH, PICK, dummy("out"))), "pick");
    ignores(RULE, start(flow("in > pick > sort > out", PICK, sort("sort", "id"), OUT)), "pick");
  }

  @Test
  void keepsOneThatRenamesOrFormatsAField() {
    ignores(RULE, start(flow(PATH, select("pick", "region:amount id"), OUT)), "pick");
    ignores(RULE, start(flow(PATH, with(PICK, "fields/field/length=5"), OUT)), "pick");
    ignores(RULE, start(flow(PATH, with(PICK, "fields/meta/name=id"), OUT)), "pick");
  }

  @Test
  void keepsOneAmongUnknownColumns() {
    ignores(RULE, start(flow(PATH, query("in"), PICK, OUT)), "pick");
  }
}
