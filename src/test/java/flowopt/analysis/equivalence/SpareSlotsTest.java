package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.step;

import flowopt.ktr.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpareSlotsTest {
  private static final Step JAVA = step("code", "UserDefinedJavaClass");

  @Test
  void restoringTheColumnOrderLeavesNoneForCodeThatMayNeedThem() {
    Step properties = step("code", "PropertyInput", "filefield=Y", "filename_Field=s");
    for (Step code : List.of(JAVA, step("code", "GetTableNames"), properties)) {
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
}
