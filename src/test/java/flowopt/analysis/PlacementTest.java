package flowopt.analysis;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Expect.stays;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.testing.Sketch;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step SCORE = script("score", "var score = amount * 2;", "score");

  @Test
  void takesAnUnknownStepForABarrierUntilItIsDescribed() {
    Flow flow = flow("in > odd > keep > out", step("odd", "SomePlugin"), KEEP);

    stays(flow, "does not know the step type 'SomePlugin'");
    stays(flow, "it is not known what it writes", "odd=no-side-effects", "odd=reads:id");
    stays(flow, "does not know the step type", "odd=reads:id", "odd=adds:x");
    becomes(flow, "in > keep > odd > out", "odd=no-side-effects", "odd=reads:id", "odd=adds:x");
  }

  @Test
  void passesADatabaseLookupUnlessTheFlowWritesItsTable() {
    Step find = dbLookup("find", "customers", "customer", "name");
    String paths = "in > find > keep > out";
    Step sameTable = step("out", "TableOutput", "connection=other", "table=public.CUSTOMERS");

    becomes(flow(paths, find, KEEP, with(sameTable, "table=orders")), "in > keep > find > out");
    stays(flow(paths, find, KEEP, sameTable), "'out' may write the table that it reads");
    becomes(flow(paths, find, KEEP, sameTable), "in > keep > find > out", "find=table-is-stable");
  }

  @Test
  void trustsAVariableOnlyIfTheUserSettlesIt() {
    Flow bare = flow("in > score > keep > out", with(SCORE, "copies=${N}"), KEEP);
    Flow flow =
        bare.withXml(
            bare.xml()
                .update(
                    "info/parameters",
                    all -> all.add(tags("parameter", "name=N", "default_value=1"))));

    stays(flow, "may run in several copies");
    var outcome = Optimization.of(Analysis.of(flow, Knowledge.of(flow, Map.of("N", "1")))).plan();
    assertThat(Sketch.hops(outcome.best().flow()))
        .isEqualTo(Sketch.hops("in > keep > score > out"));
    assertThat(outcome.assumptions())
        .containsExactly("the variable N keeps the value given with --param");
  }

  @Test
  void letsErrorHandlingSeeEveryRow() {
    Flow bare = flow("in > score > keep > out; score > bad", SCORE, KEEP, file("bad", ""));
    var handler = tags("error", "source_step=score", "target_step=bad", "is_enabled=Y");

    stays(
        bare.withXml(bare.xml().update("step_error_handling", all -> all.add(handler))),
        "its error handling");
  }

  @Test
  void keepsAStepThatAnUnknownStepOrALogTableNames() {
    stays(
        flow(
            "in > score > keep > out; odd",
            SCORE,
            KEEP,
            step("odd", "SomePlugin", "code=rowsOf('SCORE')")),
        "'odd' refers to it by name");

    Flow bare = flow("in > score > keep > out", SCORE, KEEP);
    stays(
        bare.withXml(bare.xml().with("info/log/trans-log-table/field/subject", "score")),
        "a log table refers to it");
  }

  @Test
  void keepsAStepInWhichUnlikeStreamsMeet() {
    Step other = csv("other", "amount:Integer region:String");

    stays(
        flow("in > score > keep > out; other > score", other, SCORE, KEEP),
        "not known to have the same columns");
  }

  @Test
  void takesAMarkedDummyForATarget() {
    Flow flow =
        flow(
            "in > score > keep > out; keep > bin",
            SCORE,
            filter("keep", "region = north", "out", "bin"),
            dummy("bin"));

    assertThat(Sketch.plan(flow).changesFlow()).isTrue();
    stays(flow, "'keep': it sends rows to several steps", "bin=target");
  }

  @Test
  void refusesALoopOfHops() {
    assertThatThrownBy(() -> Analysis.of(flow("in > a > b > a", dummy("a"), dummy("b"))))
        .isInstanceOf(BadInputException.class)
        .hasMessage("sketch.ktr: the hops form a loop, 'a' > 'b' > 'a'; remove one");
  }

  @Test
  void keepsAStepThatIsNamedAsATargetButHasNoHop() {
    Flow bare = flow("in > first > score > keep > out", dummy("first"), SCORE, KEEP);
    var handler = tags("error", "source_step=first", "target_step=keep", "is_enabled=Y");
    stays(
        bare.withXml(bare.xml().update("step_error_handling", all -> all.add(handler))),
        "the error handling of 'first' refers to it by name");

    Step router = filter("first", "id > 5", "score", "keep");
    stays(
        flow("in > first > score > keep > out", router, SCORE, KEEP),
        "'first' refers to it by name");
  }

  @Test
  void takesTheNumbersOfASharedCounterToVary() {
    Step one = sequence("one", "n");
    Flow shared = flow("in > one > out; names > two", one, sequence("two", "n"));
    Flow apart = flow("in > one > out; names > two", one, sequence("two", "m"));

    assertThat(Analysis.of(shared).facts(shared.step("one")).isVolatile()).isTrue();
    assertThat(Analysis.of(apart).facts(apart.step("one")).isVolatile()).isFalse();
  }

  @Test
  void keepsTheUsersOfARenamedFieldsOldNameWhereRowsShrink() {
    Step rename =
        step("rename", "SelectValues", "fields/meta/name=amount", "fields/meta/rename=old");
    Step again = script("again", "var amount = id * 2;", "amount");
    Step drop = step("drop", "SelectValues", "fields/remove/name=customer");

    stays(
        flow("in > rename > again > drop > keep > out", rename, again, drop, dummy("keep")),
        "is used again");
    becomes(
        flow("in > rename > again > keep > out", rename, again, KEEP),
        "in > keep > rename > again > out");
  }

  @Test
  void keepsAStepFirstThatReadsMergingStreamsByUnlikeFormats() {
    String paths = "in > match > keep > out; more > match";
    Step in = csv("in", "day:Date region:String");
    Step more = with(csv("more", "day:Date region:String"), "fields/field/format=dd/MM/yyyy");
    Step match = step("match", "RegexEval", "matcher=day", "resultfieldname=hit", "script=2.*");
    stays(flow(paths, in, more, match, KEEP), "it reads 'day' by each input's own format");
    assertThat(
            Sketch.plan(flow(paths, in, more, with(match, "matcher=region"), KEEP)).changesFlow())
        .isTrue();
    assertThat(Sketch.plan(flow(paths, in, with(in, "name=more"), match, KEEP)).changesFlow())
        .isTrue();
  }
}
