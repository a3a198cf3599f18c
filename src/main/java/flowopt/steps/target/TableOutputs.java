package flowopt.steps.target;

import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.INTEGER;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.Arrays;

/** The steps that write to a database. They pass their rows on. */
final class TableOutputs {
  private static final String ANY_TABLE = "";
  private static final Shape COUNT = Shape.of(INTEGER).with(Trait.VOLATILE);

  private TableOutputs() {}

  static void insert(Declaration step) {
    Element xml = step.xml();
    boolean varies = xml.flag("tablename_in_field") || xml.flag("partitioning_enabled");
    step.writesTable(varies ? ANY_TABLE : xml.text("table"));
    // The order decides which row gets which key, and which of two with one key is refused.
    if (xml.flag("return_keys") || xml.flag("ignore_errors")) {
      Target.takesValues(step);
    } else {
      Target.records(step);
    }
    if (xml.flag("specify_fields")) {
      Target.readEach(step, "fields/field", "stream_name");
    } else {
      step.fields().readAll();
    }
    Target.readIf(step, "tablename_in_field", "tablename_field");
    Target.readIf(step, "partitioning_enabled", "partitioning_field");
    if (xml.flag("return_keys")) {
      Named.append(step, "return_field", COUNT);
    }
  }

  static void byKey(Declaration step) {
    Target.takesValues(step);
    Element xml = step.xml();
    step.writesTable(xml.flag("tablename_in_field") ? ANY_TABLE : xml.text("lookup/table"));
    Target.readEach(step, "lookup/key", "name");
    Target.readEach(step, "lookup/key", "name2");
    readMapped(step, "lookup/value", "rename", "name");
  }

  static void update(Declaration step) {
    byKey(step);
    Named.append(step, "ignore_flag_field", Shape.of(BOOLEAN).with(Trait.VOLATILE));
  }

  static void synchronize(Declaration step) {
    byKey(step);
    Named.read(step, "operation_order_field");
    Target.readIf(step, "tablename_in_field", "tablename_field");
    // Batches of inserts, updates and deletes are passed on, or lost, as they are committed.
    step.rows().drops();
    step.rows().scramblesOrder();
  }

  /** Despite the names, {@code stream_name} is the column and {@code field_name} the field. */
  static void bulkLoad(Declaration step) {
    Target.takesValues(step);
    step.writesTable(step.xml().text("table"));
    if (step.xml().all("mapping").isEmpty()) {
      step.fields().readAll();
    }
    readMapped(step, "mapping", "field_name", "stream_name");
  }

  static void script(Declaration step) {
    Target.takesValues(step);
    step.writesTable(ANY_TABLE);
    if (step.xml().flag("execute_each_row")) {
      Target.readEach(step, "arguments/argument", "name");
    } else {
      // It runs before any row is read, and then writes one row of counts.
      step.fields().startFrom(Schema.EMPTY);
      step.rows().drops();
      step.rows().dependsOnSequence("it writes one row, whatever reaches it");
      step.rows().expects(1);
    }
    appendCounts(step);
  }

  static void scriptInField(Declaration step) {
    Target.takesValues(step);
    step.writesTable(ANY_TABLE);
    Named.read(step, "sql_field");
    appendCounts(step);
  }

  private static void appendCounts(Declaration step) {
    for (String tag : Arrays.asList("update_field", "insert_field", "delete_field", "read_field")) {
      Named.append(step, tag, COUNT);
    }
  }

  /** A column with no field of its own takes the field of the same name. */
  private static void readMapped(Declaration step, String path, String field, String column) {
    for (Element entry : step.xml().all(path)) {
      Named.read(step, entry.at(entry.text(field).isEmpty() ? column : field));
    }
  }
}
