package flowopt.differential.kettle.stock;

import flowopt.differential.kettle.Result;
import flowopt.differential.kettle.Setup.Mode;
import flowopt.differential.kettle.Trace;
import flowopt.profile.run.SeenColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.sort.SortRowsMeta;

/** Listens to the rows of one run, and reads its steps' counters at the end. */
final class Witness {
  private final List<StepMetaDataCombi> copies;
  private final Map<String, List<String>> rowsByTarget = new TreeMap<>();
  private final Map<String, List<SeenColumn>> columnsByStep = new ConcurrentHashMap<>();

  /** Call once the steps exist, and before they start. */
  Witness(Trans trans, Mode mode) {
    copies = List.copyOf(trans.getSteps());
    for (StepMetaDataCombi copy : copies) {
      String type = copy.stepMeta.getStepID();
      if (type.equals("RowsToResult")
          || (type.equals("TextFileOutput") && mode != Mode.AUTO_UNWATCHED)) {
        noteRows(copy);
      }
      if (mode == Mode.PROFILED) {
        noteColumns(copy);
      }
    }
  }

  /** Its files are still to be added. */
  Result result(List<String> notes) {
    Map<String, List<String>> counters = new TreeMap<>();
    for (StepMetaDataCombi copy : copies) {
      counters.put("counters of " + copy.stepname + "." + copy.copy, List.of(counters(copy.step)));
    }
    boolean spilled = copies.stream().anyMatch(Witness::spilled);
    return new Result(
        "", new TreeMap<>(), rowsByTarget, new Trace(columnsByStep, counters, notes, spilled));
  }

  private static String counters(StepInterface step) {
    return "I="
        + step.getLinesInput()
        + " O="
        + step.getLinesOutput()
        + " R="
        + step.getLinesRead()
        + " W="
        + step.getLinesWritten()
        + " U="
        + step.getLinesUpdated()
        + " E="
        + step.getLinesRejected();
  }

  private static boolean spilled(StepMetaDataCombi copy) {
    return copy.meta instanceof SortRowsMeta sort
        && copy.step.getLinesRead() >= Const.toInt(sort.getSortSize(), Integer.MAX_VALUE);
  }

  private void noteRows(StepMetaDataCombi copy) {
    List<String> rows = new ArrayList<>();
    rowsByTarget.put(copy.stepname, rows);
    copy.step.addRowListener(
        new RowAdapter() {
          private RowMetaInterface layout;
          private RowText text;

          @Override
          public void rowReadEvent(RowMetaInterface columns, Object[] row) {
            text = columns == layout ? text : new RowText(copy.meta, columns);
            layout = columns;
            rows.add(text.of(row));
          }
        });
  }

  private void noteColumns(StepMetaDataCombi copy) {
    copy.step.addRowListener(
        new RowAdapter() {
          @Override
          public void rowWrittenEvent(RowMetaInterface columns, Object[] row) {
            columnsByStep.computeIfAbsent(copy.stepname, step -> seen(columns));
          }
        });
  }

  private static List<SeenColumn> seen(RowMetaInterface columns) {
    List<SeenColumn> seen = new ArrayList<>();
    for (ValueMetaInterface column : columns.getValueMetaList()) {
      Map<SeenColumn.Flag, Boolean> flags =
          Map.of(
              SeenColumn.Flag.LAZY, column.isStorageBinaryString(),
              SeenColumn.Flag.CASE_INSENSITIVE, column.isCaseInsensitive(),
              SeenColumn.Flag.DESCENDING, column.isSortedDescending(),
              SeenColumn.Flag.COLLATED, !column.isCollatorDisabled(),
              SeenColumn.Flag.TRIMMED,
                  column.isString() && column.getTrimType() != ValueMetaInterface.TRIM_TYPE_NONE);
      Set<SeenColumn.Flag> set =
          flags.keySet().stream().filter(flags::get).collect(Collectors.toSet());
      seen.add(new SeenColumn(column.getName(), column.getTypeDesc(), set));
    }
    return seen;
  }
}
