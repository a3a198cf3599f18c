package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.step;

import flowopt.ktr.Step;
import org.junit.jupiter.api.Test;

/**
 * Kettle's copy of a row keeps the very dates of the original, while Select values makes new ones.
 */
class CopiedRowsTest {
  private static final String OTHER_CLASS = "'hash' would get 'day' with another Java class";
  private static final Step HASH =
      step("hash", "CheckSum", "checksumtype=MD5", "resultfieldName=hash", "fields/field/name=day");

  @Test
  void aGroupByPassesADatabasesDateOn() {
    Step group = group("copy", "day", "n:note:COUNT_ALL");

    hashedSooner("in > copy", group, "Integer").passes();
    hashedSooner("in > copy", group, "Date").isRefused(OTHER_CLASS);
  }

  @Test
  void soDoesAStepThatCopiesItsRowsToSeveralOthers() {
    String fork = "in > copy > other; copy";

    hashedSooner(fork, copying(dummy("copy")), "Integer").passes();
    hashedSooner(fork, copying(dummy("copy")), "Date").isRefused(OTHER_CLASS);
  }

  private static Change hashedSooner(String start, Step copy, String type) {
    return change(
            start + " > pick > hash > out",
            start + " > hash > pick > out",
            query("in"),
            copy,
            select("pick", "day"),
            HASH,
            file("other", ""))
        .becoming(select("pick", "day hash"))
        .seeing("in", "day:" + type + " note:String");
  }

  @Test
  void aBranchKeepsItsOwnDatesForACallerThatMayChangeThem() {
    withoutItsCopy("Integer").passes();
    withoutItsCopy("Date").isRefused("objects that are shared otherwise");
  }

  private static Change withoutItsCopy(String type) {
    return change(
            "in > pick > caller; in > out",
            "in > caller; in > out",
            copying(csv("in", "day:" + type)),
            select("pick", "day"),
            step("caller", "RowsToResult"),
            file("out", ""))
        .assuming("caller=never-fails");
  }
}
