package flowopt.loads;

import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RowListener;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Notes the rows that one copy of a step reads and hands on, with their Java types. */
final class Witness implements RowListener {
  static final String REJECTED = "rejected: ";

  private static final int LONGEST_TEXT = 2000;

  private final BaseStep step;
  private final String name;
  private final List<String> input = new ArrayList<>();
  private final List<String> output = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();

  Witness(StepMetaDataCombi copy) {
    step = (BaseStep) copy.step;
    name = copy.stepname + "." + copy.copy;
    step.addRowListener(this);
  }

  @Override
  public void rowReadEvent(RowMetaInterface layout, Object[] row) {
    input.add(describe(layout, row));
  }

  @Override
  public void rowWrittenEvent(RowMetaInterface layout, Object[] row) {
    if (columns.isEmpty()) {
      layout.getValueMetaList().forEach(column -> columns.add(describe(column)));
    }
    output.add(describe(layout, row));
  }

  @Override
  public void errorRowWrittenEvent(RowMetaInterface layout, Object[] row) {
    output.add(REJECTED + describe(layout, row));
  }

  void report(Logs logs, Map<String, List<String>> steps) {
    // After a write that fails late, a listener has also seen rows that the step has taken back.
    steps.put(name + " input", input.subList(0, (int) Math.min(input.size(), step.getLinesRead())));
    steps.put(name + " output", output);
    steps.put(name + " columns", columns);
    steps.put(name + " errors", logs.errors(step));
    steps.put(
        name + " counters",
        List.of(
            "errors " + step.getErrors(),
            "read " + step.getLinesRead(),
            "written " + step.getLinesWritten(),
            "input " + step.getLinesInput(),
            "output " + step.getLinesOutput(),
            "updated " + step.getLinesUpdated(),
            "skipped " + step.getLinesSkipped(),
            "rejected " + step.getLinesRejected()));
  }

  private static String describe(ValueMetaInterface column) {
    return column.getName()
        + Arrays.asList(
            column.getTypeDesc(),
            column.getLength(),
            column.getPrecision(),
            column.getConversionMask(),
            column.getStorageType());
  }

  private static String describe(RowMetaInterface layout, Object[] row) {
    StringJoiner text = new StringJoiner(" | ");
    for (int i = 0; i < Math.min(layout.size(), row.length); i++) {
      text.add(
          layout.getValueMeta(i).getName().equals("message") && row[i] != null
              ? Logs.plain(row[i].toString())
              : describe(row[i]));
    }
    return text.toString();
  }

  private static String describe(Object value) {
    if (value == null) {
      return "null";
    }
    String text =
        value instanceof byte[] bytes
            ? Arrays.toString(bytes)
            : value instanceof Timestamp moment
                ? moment.toInstant().toString()
                : value instanceof Date date ? "" + date.getTime() : value.toString();
    return value.getClass().getSimpleName()
        + " "
        + (text.length() > LONGEST_TEXT ? "with digest " + text.hashCode() : text);
  }
}
