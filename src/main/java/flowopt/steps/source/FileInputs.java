package flowopt.steps.source;

import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.DATE;
import static flowopt.steps.field.FieldType.INTEGER;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.field.Shape;
import java.util.Arrays;
import java.util.List;

/** The steps that read files, other than CSV file input. */
final class FileInputs {
  private static final Shape TEXT = Shape.of(STRING);
  private static final Shape COUNT = Shape.of(INTEGER);

  private static final List<String> ERROR_FOLDERS =
      Arrays.asList(
          "bad_line_files_destination_directory",
          "error_line_files_destination_directory",
          "line_number_files_destination_directory");

  private FileInputs() {}

  static void text(Declaration step) {
    Element xml = step.xml();
    acceptFileNames(step);
    begin(step, xml.flag("accept_filenames") && xml.flag("passing_through_fields"), "accept_field");
    appendListed(step, false);
    if (xml.flag("error_ignored")) {
      Named.append(step, "error_count_field", COUNT);
      Named.append(step, "error_fields_field", TEXT);
      Named.append(step, "error_text_field", TEXT);
    }
    appendPlace(step);
    appendFileDetails(step);
    if (xml.flag("rownum") && !xml.flag("rownumByFile")) {
      step.rows().areCountedAsWritten();
    }
  }

  static void fixed(Declaration step) {
    begin(step, false, "");
    appendListed(step, step.xml().flag("lazy_conversion"));
  }

  static void excel(Declaration step) {
    acceptFileNames(step);
    begin(step, false, "");
    appendListed(step, false);
    Named.append(step, "filefield", TEXT);
    Named.append(step, "sheetfield", TEXT);
    Named.append(step, "sheetrownumfield", COUNT);
    Named.append(step, "rownumfield", COUNT);
    if (!step.xml().text("rownumfield").isEmpty()) {
      step.rows().areCountedAsWritten();
    }
    appendFileDetails(step);
  }

  static void json(Declaration step) {
    Element xml = step.xml();
    begin(step, xml.flag("IsInFields"), "valueField");
    // An escape in JSON can spell half a character.
    step.fields().cutText();
    if (xml.flag("IsInFields") && xml.flag("removeSourceField")) {
      step.fields().remove(xml.text("valueField"));
    }
    appendDocumentFields(step);
  }

  static void xml(Declaration step) {
    begin(step, step.xml().flag("IsInFields"), "XmlField");
    if (step.xml().flag("validating")) {
      step.hasSideEffects("it may fetch a DTD over the network");
    }
    appendDocumentFields(step);
  }

  static void properties(Declaration step) {
    begin(step, step.xml().flag("filefield"), "filename_Field");
    appendListed(step, false);
    appendPlace(step);
    appendIf(step, "ini_section", "ini_section_field", TEXT);
    appendFileDetails(step);
  }

  static void fileNames(Declaration step) {
    boolean fromRows = step.xml().flag("filefield");
    begin(step, fromRows, "filename_Field");
    if (fromRows) {
      Named.read(step, "wildcard_Field");
      Named.read(step, "exclude_wildcard_Field");
    }
    appendAll(step, TEXT, "filename", "short_filename", "path", "type");
    appendAll(step, Shape.of(BOOLEAN), "exists", "ishidden", "isreadable", "iswriteable");
    appendAll(step, Shape.of(DATE), "lastmodifiedtime");
    appendAll(step, COUNT, "size");
    appendAll(step, TEXT, "extension", "uri", "rooturi");
    appendIf(step, "rownum", "rownum_field", COUNT);
  }

  /** A reader that is harmless to run, so that a profile can supply its columns. */
  static void unlisted(Declaration step) {
    begin(step, false, "");
    step.notUnderstood("it is a source whose columns only a profile shows");
  }

  /** A step that keeps the rows which name its files reads only that field of them. */
  private static void begin(Declaration step, boolean keepsInput, String nameFieldPath) {
    Element xml = step.xml();
    if (keepsInput) {
      Source.beginKeepingInput(step);
      step.rows().mayUseSpareSlots();
      Named.read(step, nameFieldPath);
    } else {
      Source.begin(step);
    }
    xml.all("file/name").forEach(name -> Source.opens(step, name.text()));
    Source.opens(step, xml.text("filename"));
    Source.opens(step, xml.text("file_dbf"));
    if (ERROR_FOLDERS.stream().anyMatch(folder -> !xml.text(folder).isEmpty())) {
      step.hasSideEffects("it writes files of bad lines");
    }
    if (xml.all("fields/field").stream().anyMatch(field -> field.flag("repeat"))) {
      step.rows().mayBeHeld();
    }
    if (!keepsFilesFromJob(xml)) {
      step.leavesTrace();
    }
  }

  /**
   * A job sees the file names that a source adds to its result. Each type has its own tag for that.
   */
  private static boolean keepsFilesFromJob(Element xml) {
    return (Names.key(xml.tag()).matches(".*add.*result.*") && xml.text().equalsIgnoreCase("N"))
        || xml.children().stream().anyMatch(FileInputs::keepsFilesFromJob);
  }

  private static void acceptFileNames(Declaration step) {
    if (step.xml().flag("accept_filenames")) {
      Source.takesRowsFrom(step, step.xml().at("accept_stepname"));
    }
  }

  private static void appendDocumentFields(Declaration step) {
    if (step.xml().flag("readurl")) {
      step.hasSideEffects("it reads from a URL");
    }
    appendListed(step, false);
    appendPlace(step);
    appendFileDetails(step);
  }

  private static void appendListed(Declaration step, boolean lazy) {
    for (Element field : step.xml().all("fields/field")) {
      Shape shape = Source.shapeOf(step.xml(), field);
      step.fields().append(field.text("name"), lazy ? Encodings.stored(step.xml(), shape) : shape);
    }
  }

  private static void appendPlace(Declaration step) {
    appendIf(step, "include", "include_field", TEXT);
    appendIf(step, "rownum", "rownum_field", COUNT);
  }

  private static void appendFileDetails(Declaration step) {
    Named.append(step, "shortFileFieldName", TEXT);
    Named.append(step, "extensionFieldName", TEXT);
    Named.append(step, "pathFieldName", TEXT);
    // Text file input calls the size a String, though it stores a number.
    Named.append(step, "sizeFieldName", Shape.of(UNKNOWN));
    Named.append(step, "hiddenFieldName", Shape.of(BOOLEAN));
    Named.append(step, "lastModificationTimeFieldName", Shape.of(DATE));
    Named.append(step, "uriNameFieldName", TEXT);
    Named.append(step, "rootUriNameFieldName", TEXT);
  }

  private static void appendIf(Declaration step, String flag, String path, Shape shape) {
    if (step.xml().flag(flag)) {
      step.fields().append(step.xml().text(path), shape);
    }
  }

  private static void appendAll(Declaration step, Shape shape, String... names) {
    for (String name : names) {
      step.fields().append(name, shape);
    }
  }
}
