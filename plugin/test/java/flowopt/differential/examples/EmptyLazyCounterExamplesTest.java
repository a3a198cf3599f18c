package flowopt.differential.examples;

import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Steps that look for null before they convert, and so fail on an empty lazy field. */
class EmptyLazyCounterExamplesTest extends CounterExamples {
  @Test
  void aChecksumStaysBehindItsGuard() throws IOException {
    Step sum =
        step(
            "work",
            "CheckSum",
            "checksumtype=CRC32",
            "resultfieldName=total",
            "fields/field/name=x");
    keepsItsOutput(guarded("String", sum));
  }

  @Test
  void aThirdOperandStaysBehindItsGuard() throws IOException {
    Step sum = with(calc("work", "total", "ADD3", "id", "id"), "calculation/field_c=x");
    keepsItsOutput(guarded("Integer", sum), "in=clean-input");
  }

  /**
   * The guard is costly and the last filter selective, so that it pays to test the result first.
   */
  private Flow guarded(String type, Step work) throws IOException {
    Step in =
        source("in", "id:Integer x:" + type + " tag:String", 3, i -> i + (i == 2 ? ",,a" : ",7,a"));
    String code = "trans_Status = x == null ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION";
    return Sketch.flow(
        "in > guard > work > keep > out",
        with(in, "lazy_conversion=Y"),
        script("guard", code, ""),
        work,
        filter("keep", "total = 9"),
        file("out", "total"));
  }
}
