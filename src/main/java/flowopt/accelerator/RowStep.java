package flowopt.accelerator;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The step types for which the accelerator has an operator that works on batches of rows. */
public enum RowStep {
  TABLE_INPUT("TableInput", "tableinput.TableInput"),
  CSV_INPUT("CsvInput", "csvinput.CsvInput"),
  TEXT_INPUT("TextFileInput", "fileinput.text.TextFileInput"),
  SCRIPT("ScriptValueMod", "scriptvalues_mod.ScriptValuesMod"),
  TEXT_OUTPUT("TextFileOutput", "textfileoutput.TextFileOutput"),
  FILTER("FilterRows", "filterrows.FilterRows"),
  SELECT("SelectValues", "selectvalues.SelectValues"),
  DUMMY("Dummy", "dummytrans.DummyTrans"),
  APPEND("Append", "append.Append"),
  SORT("SortRows", "sort.SortRows"),
  UNIQUE("Unique", "uniquerows.UniqueRows"),
  GROUP_BY("GroupBy", "groupby.GroupBy"),
  MERGE_JOIN("MergeJoin", "mergejoin.MergeJoin"),
  CALCULATOR("Calculator", "calculator.Calculator"),
  STREAM_LOOKUP("StreamLookup", "streamlookup.StreamLookup"),
  STRING_OPERATIONS("StringOperations", "stringoperations.StringOperations"),
  STRING_CUT("StringCut", "stringcut.StringCut"),
  REPLACE("ReplaceString", "replacestring.ReplaceString"),
  VALUE_MAPPER("ValueMapper", "valuemapper.ValueMapper"),
  NUMBER_RANGE("NumberRange", "numberrange.NumberRange"),
  CONSTANTS("Constant", "constant.Constant"),
  REGEX("RegexEval", "regexeval.RegexEval");

  private final String id;
  private final String className;

  RowStep(String id, String className) {
    this.id = id;
    this.className = "org.pentaho.di.trans.steps." + className;
  }

  /** By the type that a file gives a step. */
  public static Optional<RowStep> of(String id) {
    for (RowStep kind : values()) {
      if (kind.id.equals(id)) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  /** By the class that runs it, which a plugin may have replaced. */
  public static @Nullable RowStep ofClass(String className) {
    for (RowStep kind : values()) {
      if (kind.className.equals(className)) {
        return kind;
      }
    }
    return null;
  }
}
