package flowopt.differential.examples;

import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Shapes that are too rare for the random flows, and on which a plausible rewrite goes wrong. */
class CounterExamplesTest extends CounterExamples {
  private static final Step COSTLY = calc("costly", "twice", "ADD", "id", "id");
  private static final Step NORTH = filter("keep", "region = north");

  @Test
  void anErrorHandlerWithoutItsHopGetsNone() throws IOException {
    Flow flow =
        Sketch.flow(
            "in > pick > costly > keep > out",
            orders("in"),
            Steps.select("pick", "id region"),
            COSTLY,
            NORTH);
    Element handler = Steps.tags("error", "source_step=pick", "target_step=keep", "is_enabled=Y");
    keepsItsOutput(flow.withXml(flow.xml().add(Element.of("step_error_handling", handler))));
  }

  @Test
  void theRowForNoInputHasTheTypeOfTheFirstColumn() throws IOException {
    Step least =
        Steps.step(
            "least",
            "MemoryGroupBy",
            "give_back_row=Y",
            "group/field/name=region",
            "fields/field/aggregate=first",
            "fields/field/subject=region",
            "fields/field/type=MIN");
    keepsItsOutput(
        Sketch.flow(
            "in > none > sort > least > out",
            orders("in"),
            filter("none", "region = east"),
            Steps.sort("sort", "region"),
            least,
            Steps.file("out", "first")));
  }

  @Test
  void aDefaultTargetWithoutItsHopGetsNone() throws IOException {
    Step router =
        step(
            "switch",
            "SwitchCase",
            "fieldname=id",
            "case_value_type=Integer",
            "default_target_step=keep",
            "cases/case/value=5",
            "cases/case/target_step=costly");
    keepsItsOutput(
        Sketch.flow("in > switch > costly > keep > out", orders("in"), router, COSTLY, NORTH));
  }

  @Test
  void aGroupByWithoutRowsCanStillListItsFields() throws IOException {
    keepsItsOutput(
        Sketch.flow(
            "in > pick > sort > count > out",
            step("in", "RowsFromResult", "fields/field/name=id", "fields/field/type=Integer"),
            Steps.select("pick", "id region"),
            sort("sort", "id"),
            Steps.group("count", "id", "n:id:COUNT_ALL"),
            file("out", "id n")));
  }

  /** Select values takes the name as written, so Kettle's list of its fields lacks that one. */
  @Test
  void aGroupByWithoutRowsMissesNoFieldThatAVariableNames() throws IOException {
    keepsItsOutput(
        Sketch.flow(
            "in > pick > sort > count > out",
            source("in", "id:Integer region:String", 0, i -> ""),
            Steps.select("pick", "id ${FIELD}"),
            sort("sort", "id"),
            Steps.group("count", "id", "n:id:COUNT_ALL"),
            file("out", "id n")),
        flow ->
            Optimization.of(Analysis.of(flow, Knowledge.of(flow, Map.of("FIELD", "region"))))
                .original());
  }

  @Test
  void joinRowsKeepsTheOrderOfItsInputs() throws IOException {
    keepsItsOutput(
        Sketch.flow(
            "in > sort > again; a > product; b > product; again > product > out",
            orders("in"),
            with(
                sort("sort", "id"),
                "attributes/group/name=flowopt",
                "attributes/group/attribute/key=pin",
                "attributes/group/attribute/value=Y"),
            sort("again", "id"),
            source("a", "x:Integer", 2, i -> "" + i),
            source("b", "y:Integer", 2, i -> "" + i),
            step(
                "product",
                "JoinRows",
                "main=again",
                "directory=" + folder,
                "prefix=product",
                "cache_size=500",
                "compare/condition/negated=N")));
  }

  @Test
  void aJoinThatTrimsOneSideKeepsItsPartners() throws IOException {
    Step left = source("left", "word:String", 2, i -> i == 1 ? "a" : "b");
    keepsItsOutput(
        Sketch.flow(
            "left > one > join > keep > out; right > two > join",
            with(left, "fields/field/trim_type=both"),
            source("right", "word:String kind:String", 2, i -> i == 1 ? " b,x" : "a,y"),
            sort("one", "word"),
            sort("two", "word"),
            join("join", "INNER", "one", "two", "word"),
            filter("keep", "kind = y")));
  }

  @Test
  void rowsThatWaitForAStepToFinishKeepTheirRoom() throws IOException {
    Flow flow =
        Sketch.flow(
            "in > few > all > wait > out",
            source("in", "id:Integer region:String", 100, i -> i % 5 + ",north"),
            filter("few", "id > 3"),
            filter("all", "region = north"),
            waitingFor("in"));
    keepsItsOutput(withRowSets(flow, 10));
  }

  @Test
  void aGroupThatHoldsItsRowsIsNotMadeToWaitLonger() throws IOException {

    Flow flow =
        Sketch.flow(
            "in > sort > totals > keep > join > out; sort > join",
            source("in", "id:Integer", 100, i -> "" + i),
            copying(sort("sort", "id")),
            with(group("totals", "id", "n:id:COUNT_ALL"), "all_rows=Y"),
            with(
                filter("keep", "id = 1"),
                "compare/condition/function=REGEXP",
                "compare/condition/value/type=String",
                "compare/condition/value/text=.*0"),
            join("join", "INNER", "keep", "sort", "id"));
    keepsItsOutput(withRowSets(flow, 15));
  }

  @Test
  void rowsThatTwoBranchesShareStayShieldedBehindASort() throws IOException {
    keepsItsOutput(
        sharingRows(
            "sort",
            "sort > copy > blank > keep > out",
            sort("sort", "region"),
            filter("keep", "id = 10"),
            file("out", "")));
  }

  @Test
  void aStepThatOnlyShieldsSharedRowsStays() throws IOException {
    keepsItsOutput(sharingRows("copy", "copy > blank > pick > out", Steps.select("pick", "id")));
  }

  @Test
  void aValueOfTheWrongClassIsNotSpilled() throws IOException {
    Element constants =
        Element.of(
            "fields",
            Steps.tags("field", "name=odd", "type=Integer", "set_empty_string=Y"),
            Steps.tags("field", "name=one", "type=Integer", "nullif=1"));
    keepsItsOutput(
        Sketch.flow(
            "in > sort > constants > keep > pick > count > out",
            orders("in"),
            with(sort("sort", "id"), "sort_size=3"),
            Step.create("constants", "Constant", constants),
            filter("keep", "one = 1"),
            Steps.select("pick", "id region"),
            group("count", "id", "n:region:COUNT_ALL")));
  }

  /** Both branches get the same arrays. "copy" writes into a copy, and "blank" in place. */
  private Flow sharingRows(String first, String branch, Step... own) throws IOException {
    Step router = step("switch", "SwitchCase", "fieldname=region", "case_value_type=String");
    Element cases =
        Element.of(
            "cases",
            Steps.tags("case", "value=north", "target_step=" + first),
            Steps.tags("case", "value=north", "target_step=wait"));
    Stream<Step> common =
        Stream.of(
            orders("in"),
            new Step(router.xml().add(cases)),
            step(
                "copy",
                "StringCut",
                "fields/field/in_stream_name=region",
                "fields/field/out_stream_name=initial",
                "fields/field/cut_from=0",
                "fields/field/cut_to=1"),
            step("blank", "NullIf", "fields/field/name=id", "fields/field/value=5"),
            waitingFor("out"),
            file("other", ""));
    return Sketch.flow(
        "in > switch > " + branch + "; switch > wait > other",
        Stream.concat(Stream.of(own), common).toArray(Step[]::new));
  }

  private static Step waitingFor(String watched) {
    return step(
        "wait", "BlockUntilStepsFinish", "steps/step/name=" + watched, "steps/step/CopyNr=0");
  }

  private static Flow withRowSets(Flow flow, int size) {
    return flow.withXml(flow.xml().with("info/size_rowset", Integer.toString(size)));
  }
}
