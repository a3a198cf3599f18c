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
      case "textfileinput":
      case "oldtextfileinput":
        return FileInputs::text;
      case "fixedinput":
        return FileInputs::fixed;
      case "excelinput":
        return FileInputs::excel;
      case "jsoninput":
        return FileInputs::json;
      case "getxmldata":
        return FileInputs::xml;
      case "propertyinput":
        return FileInputs::properties;
      case "getfilenames":
        return FileInputs::fileNames;
      case "loadfileinput":
      case "getsubfolders":
      case "getfilesrowscount":
      case "xbaseinput":
      case "cubeinput":
      case "xmlinputstream":
      case "yamlinput":
      case "parallelgzipcsvinput":
        return FileInputs::unlisted;
      case "rowsfromresult":
      case "filesfromresult":
      case "recordsfromstream":
      case "mappinginput":
      case "injector":
        return new CallerInput();
      default:
        return null;
    }
  }
}
