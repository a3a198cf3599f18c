package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A step that writes the rows which it gets to one table, through its own connection. */
public final class TableWriter {
  private static final List<String> BY_KEY =
      Arrays.asList("InsertUpdate", "Update", "Delete", "SynchronizeAfterMerge");

  public final Step step;
  public final DatabaseLink link;
  private final Analysis analysis;
  private final Element xml;

  private TableWriter(Analysis analysis, Step step) {
    this.analysis = analysis;
    this.step = step;
    xml = step.xml();
    link = DatabaseLink.of(analysis, step);
  }

  public static Optional<TableWriter> of(Analysis analysis, Step step) {
    boolean writes =
        BY_KEY.stream().anyMatch(step::is)
            || step.is("TableOutput")
            || step.is("CombinationLookup")
            || (step.is("DimensionLookup") && step.xml().flag("update"));
    return writes && !analysis.flow().inputs(step).isEmpty()
        ? Optional.of(new TableWriter(analysis, step))
        : Optional.empty();
  }

  /** With its schema, as written. Empty if the rows say which. */
  public String table() {
    Element place = BY_KEY.stream().anyMatch(step::is) ? xml.find("lookup").orElse(xml) : xml;
    String schema = place.text("schema");
    boolean varies = xml.flag("tablename_in_field") || xml.flag("partitioning_enabled");
    return varies || place.text("table").isEmpty()
        ? ""
        : (schema.isEmpty() ? "" : schema + ".") + place.text("table");
  }

  public boolean sharesTableWith(TableWriter other) {
    return !table().isEmpty()
        && table().equalsIgnoreCase(other.table())
        && link.reachesSameDatabaseAs(other.link);
  }

  /** Whether it updates or deletes rows, and so locks them until it commits. */
  public boolean changesRows() {
    return !step.is("TableOutput")
        && !step.is("CombinationLookup")
        && !(step.is("InsertUpdate") && xml.flag("update_bypassed"));
  }

  /** Whether it may add rows to the table. */
  public boolean inserts() {
    return !step.is("Update") && !step.is("Delete");
  }

  /**
   * Whether it writes nothing for a row that is as it should be. Such a row brings no commit
   * nearer.
   */
  public boolean skipsUnchangedRows() {
    return step.is("InsertUpdate")
        || step.is("DimensionLookup")
        || (step.is("Update") && !xml.flag("skip_lookup"));
  }

  /** After how many writes it commits. At a size of 0, Table output does so only at its end. */
  public OptionalLong commitSize() {
    OptionalLong size =
        Numbers.of(analysis, xml.text("commit").isEmpty() ? "0" : xml.text("commit"));
    boolean postpones = step.is("TableOutput") || step.is("SynchronizeAfterMerge");
    return size.orElse(1) > 0 ? size : OptionalLong.of(postpones ? Long.MAX_VALUE : 1);
  }

  /** Whether it asks the driver for batches. */
  public boolean sendsBatches() {
    return xml.flag("use_batch") && !xml.text("commit").equals("0") && couldSendBatches();
  }

  /** Whether batches would be used, and would spare the step all its round trips for a row. */
  public boolean couldSendBatches() {
    boolean blind =
        step.is("TableOutput")
            ? !xml.flag("return_keys") && !xml.flag("ignore_errors")
            : step.is("Update") && xml.flag("skip_lookup");
    return blind && !analysis.handlesErrors(step) && !analysis.flow().isTransactional();
  }

  /** The settings that turn batches on, in words that begin a sentence. */
  public String batchSwitch() {
    String box = step.is("Update") ? "\"Use batch updates?\"" : "\"Use batch update for inserts\"";
    boolean sized = commitSize().orElse(1) > 1 && !xml.text("commit").equals("0");
    return xml.flag("use_batch")
        ? "Set \"Commit size\" to 1000"
        : "Tick " + box + (sized ? "" : " and set \"Commit size\" to 1000");
  }
}
