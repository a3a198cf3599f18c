package flowopt.steps.source;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class SourceSteps {
  private SourceSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "csvinput":
        return new CsvInput();
      case "datagrid":
        return new DataGrid();
      case "rowgenerator":
        return new RowGenerator();
      case "tableinput":
        return new TableInput();
      default:
        return null;
    }
  }
}
