package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Step;
import org.junit.jupiter.api.Test;

/** Steps that only sort or pass a field on, and yet change what later steps make of it. */
class PassingFieldsTest {
  private static final String OTHER_DECIMALS = "with another limit on its decimals";
  private static final String OTHER_CLASS = "'d' with another Java class";
  private static final Step STAMPS = csv("in", "id:Integer t:Timestamp");
  private static final Step AS_DATE = copy("date", "t", "d", "Date");
  private static final Step PICK = select("pick", "id t d");

  @Test
  void aSortTakesTheFilesMaskFromANumber() {
    withoutFirstSort("Number", dummy("edit")).isRefused(OTHER_DECIMALS);
    withoutFirstSort("Integer", dummy("edit")).passes();
  }

  @Test
  void aSortTakesItFromTextThatBecomesANumber() {
    withoutFirstSort("String", retype("edit", "x", "Number")).isRefused(OTHER_DECIMALS);
    withoutFirstSort("String", retype("edit", "x", "Integer")).passes();
  }

  private static Change withoutFirstSort(String type, Step edit) {
    return change(
        "in > first > edit > sort > max > out",
        "in > edit > sort > max > out",
        csv("in", "k:Integer x:" + type),
        sort("first", "x"),
        edit,
        sort("sort", "k"),
        group("max", "k", "m:x:MAX"));
  }

  @Test
  void aSortLeavesAnotherFieldOfTheSameValueAlone() {
    change(
            "in > twice > first > sort > max > out",
            "in > twice > sort > max > out",
            csv("in", "k:Integer x:Number"),
            select("twice", "k x x:y"),
            sort("first", "y"),
            sort("sort", "k x"),
            group("max", "k", "m:y:MAX"))
        .isRefused("'y' " + OTHER_DECIMALS);
  }

  @Test
  void aFieldListSpoilsALazyTimestamp() {
    Step lazy = with(STAMPS, "lazy_conversion=Y");
    Step list = select("list", "id t");

    change("in > out", "in > list > out", STAMPS, list).passes();
    change("in > out", "in > list > out", lazy, list).isRefused("other values in 't'");
    change("in > out", "in > list > out", lazy, list, file("out", "id"))
        .isRefused("'t', which spoils a lazy Timestamp");
  }

  @Test
  void aSwitchTellsADatabasesDateFromItsCopy() {
    Step route =
        step(
            "mover",
            "SwitchCase",
            "fieldname=d",
            "case_value_type=Date",
            "cases/case/value=2024/01/02 00:00:00.000",
            "cases/case/target_step=next");

    change(
            "in > date > pick > mover > next > out",
            "in > date > mover > next > pick > out",
            STAMPS,
            AS_DATE,
            PICK,
            route,
            dummy("next"))
        .isRefused(OTHER_CLASS);
  }

  @Test
  void aTimestampGetsTheNanosecondsOfADateThatWasNotCopied() {
    aheadOfTheCopy(retype("mover", "d", "Timestamp"), "d").isRefused(OTHER_CLASS);
    aheadOfTheCopy(retype("mover", "d", "Integer"), "d").passes();
    aheadOfTheCopy(comparing("t", "d"), "id").isRefused(OTHER_CLASS);
    aheadOfTheCopy(comparing("d", "t"), "id").passes();
    adding(copy("mover", "d", "u", "Timestamp")).isRefused(OTHER_CLASS);
    adding(copy("mover", "d", "u", "Integer")).passes();
    adding(dbLookup("mover", "events", "d", "u")).isRefused(OTHER_CLASS);
  }

  private static Change aheadOfTheCopy(Step mover, String written) {
    return change(
        "in > date > pick > mover > out",
        "in > date > mover > pick > out",
        STAMPS,
        AS_DATE,
        PICK,
        mover,
        file("out", written));
  }

  private static Change adding(Step mover) {
    return aheadOfTheCopy(mover, "u").becoming(select("pick", "id t d u"));
  }

  private static Step comparing(String left, String right) {
    return step(
        "mover",
        "FilterRows",
        "compare/condition/leftvalue=" + left,
        "compare/condition/function==",
        "compare/condition/rightvalue=" + right);
  }

  private static Step copy(String name, String from, String to, String type) {
    return with(calc(name, to, "COPY_FIELD", from, ""), "calculation/value_type=" + type);
  }

  private static Step retype(String name, String field, String type) {
    return step(name, "SelectValues", "fields/meta/name=" + field, "fields/meta/type=" + type);
  }
}
