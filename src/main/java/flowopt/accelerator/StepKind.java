package flowopt.accelerator;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types of step that the accelerator knows. */
public enum StepKind {
  LOOKUP("DBLookup", "lookup/"),
  JOIN("DBJoin", ""),
  INSERT_UPDATE("InsertUpdate", "lookup/"),
  UPDATE("Update", "lookup/"),
  DELETE("Delete", "lookup/"),
  DIMENSION("DimensionLookup", ""),
  COMBINATION("CombinationLookup", ""),
  TABLE_OUTPUT("TableOutput", "");

  private final String typeId;
  private final String tableFolder;

  StepKind(String typeId, String tableFolder) {
    this.typeId = typeId;
    this.tableFolder = tableFolder;
  }

  public static Optional<StepKind> of(@Nullable String typeId) {
    for (StepKind kind : values()) {
      if (kind.typeId.equalsIgnoreCase(typeId)) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  /** Where the step's XML has the tag {@code table} or {@code schema}. */
  String pathOf(String tag) {
    return tableFolder + tag;
  }
}
