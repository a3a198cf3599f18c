package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.Workbooks;
import flowopt.ktr.Step;
import java.util.List;

/** Excel writer keeps every cell of an XLSX file until its last row. */
final class WorkbookWrittenWhole implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step step) {
    long large = WorkbookReadWhole.LARGE_WORKBOOK_ROWS;
    if (Workbooks.rowsKeptOfXlsx(step) < large || !subject.mayGet(step, large)) {
      return emptyList();
    }
    return singletonList(
        new Advice(
            "workbook-written-whole",
            Advice.Kind.MEMORY,
            step.name(),
            step + " keeps " + subject.itsRows(step) + " in memory until it closes the workbook.",
            "Tick \"Stream XLSX data\"."));
  }
}
