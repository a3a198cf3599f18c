package flowopt.advice.settings;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.Locale;

/** The settings of the steps that read and write Excel files. */
public final class Workbooks {
  private Workbooks() {}

  /** Whether it reads XLSX files with the engine that loads them whole. XLS has no other kind. */
  public static boolean readsXlsxWhole(Step step) {
    return step.is("ExcelInput")
        && step.xml().text("spreadsheet_type").equals("POI")
        && step.xml().all("file/name").stream()
            .noneMatch(name -> name.text().toLowerCase(Locale.ROOT).endsWith(".xls"));
  }

  /**
   * The most rows that it keeps of an XLSX file which it could stream. Streaming does not work with
   * a template, nor in a sheet that has rows already.
   */
  public static long rowsKeptOfXlsx(Step step) {
    Element xml = step.xml();
    boolean couldStream =
        step.is("TypeExitExcelWriterStep")
            && xml.text("file/extention").equalsIgnoreCase("xlsx")
            && !xml.flag("file/stream_data")
            && !xml.flag("template/enabled")
            && !xml.flag("template/sheet_enabled")
            && !(xml.text("file/if_file_exists").equals("reuse")
                && xml.text("file/if_sheet_exists").equals("reuse"));
    int split = xml.number("file/splitevery", 0);
    return !couldStream ? 0 : split > 0 ? split : Long.MAX_VALUE;
  }
}
