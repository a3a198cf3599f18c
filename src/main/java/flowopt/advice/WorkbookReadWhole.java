package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.Workbooks;
import flowopt.ktr.Step;
import java.util.List;

/** Excel input loads a whole XLSX file before it gives a row. */
final class WorkbookReadWhole implements Rule {
  /** Below this a workbook takes some tens of megabytes. */
  static final long LARGE_WORKBOOK_ROWS = 10_000;

  @Override
  public List<Advice> at(Subject subject, Step step) {
    // A limit on its rows is no limit on what it loads, so only a count of them all is trusted.
    if (!Workbooks.readsXlsxWhole(step)
        || (subject.measured(step).isPresent() && !subject.mayWrite(step, LARGE_WORKBOOK_ROWS))) {
      return emptyList();
    }
    return singletonList(
        new Advice(
            "workbook-read-whole",
            Advice.Kind.MEMORY,
            step.name(),
            step
                + " loads each workbook whole, however few of its rows are read. That matters from about "
                + Words.rows(LARGE_WORKBOOK_ROWS)
                + " on.",
            "Set \"Spread sheet type (engine)\" to \"Excel 2007 XLSX (Apache POI Streaming)\". That engine may read dates and formulas in another way, so compare the rows."));
  }
}
