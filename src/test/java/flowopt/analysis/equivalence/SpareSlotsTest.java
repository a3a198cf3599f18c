package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.unique;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpareSlotsTest {
  private static final Step JAVA = step("code", "UserDefinedJavaClass");
  private static final Step HASHING = step("code", "UniqueRowsByHashSet");
  private static final String READ = "'code' reads the spare room in its rows";

  @Test
  void restoringTheColumnOrderLeavesNoneForCodeThatMayNeedThem() {
    Step properties = step("code", "PropertyInput", "filefield=Y", "filename_Field=s");
    for (Step code :
        List.of(JAVA, step("code", "GetTableNames"), properties, step("code", "MappingOutput"))) {
      ahead(code, "a > b > code", "b > a > list > code")
          .needs("code=never-fails", "'code' may rely on the spare room in its rows");
    }
  }

  @Test
  void aFilterLeavesThemAsTheyAre() {
    ahead(JAVA, "a > b > keep > code", "keep > a > b > code").passes();
  }

  @Test
  void noOrderShowsBehindAListOfFields() {
    ahead(JAVA, "a > b > list > code", "b > a > list > code").passes();
  }

  private static Change ahead(Step code, String before, String after) {
    return change(
        "in > " + before + " > out",
        "in > " + after + " > out",
        csv("in", "x:Integer s:String"),
        calc("a", "u", "ADD", "x", "x"),
        calc("b", "v", "MULTIPLY", "x", "x"),
        select("list", "x s u v"),
        filter("keep", "x = 5"),
        code);
  }

  @Test
  void anyStepThatIsNotUnderstoodMayNeedThem() {
    ahead(
            script("code", "var n = getProcessCount('r')", "n"),
            "a > b > code",
            "b > a > list > code")
        .needs("code=never-fails", "'code' may rely on the spare room in its rows");
  }

  @Test
  void someStepsReadThem() {
    Step counting = with(unique("code", ""), "count_rows=Y", "count_field=n");
    for (Step reader : List.of(HASHING, counting, script("code", "var n = row.length", "n"))) {
      ahead(reader, "a > b > keep > code", "keep > a > b > code").passes();
      ahead(reader, "a > b > code", "b > a > list > code")
          .assuming("code=never-fails")
          .isRefused(READ);
    }
    ahead(unique("code", ""), "a > b > code", "b > a > list > code").passes();
  }

  @Test
  void aReaderNoticesWhichRowsSpill() {
    filterAheadOfSort(with(HASHING, "fields/field/name=x")).passes();
    filterAheadOfSort(HASHING).isRefused(READ);
  }

  private static Change filterAheadOfSort(Step code) {
    return change(
        "in > sort > keep > code > out",
        "in > keep > sort > code > out",
        csv("in", "x:Integer"),
        with(sort("sort", "x"), "unique_rows=Y"),
        filter("keep", "x = 5"),
        code);
  }
}
