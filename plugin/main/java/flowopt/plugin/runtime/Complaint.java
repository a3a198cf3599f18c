package flowopt.plugin.runtime;

import flowopt.accelerator.StepKind;
import flowopt.plugin.runtime.jdbc.writes.LateFailure;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.exception.KettleDatabaseException;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.i18n.BaseMessages;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.tableoutput.TableOutputData;

/** What a step says of a write that has failed, for when the step has moved on since that write. */
final class Complaint {
  private final StepMetaDataCombi copy;
  private final StepKind kind;
  private final KettleException error;

  /** Kettle's own code words the error, from a statement that fails as the write did. */
  Complaint(StepMetaDataCombi copy, StepKind kind, Database database, LateFailure failure) {
    this.copy = copy;
    this.kind = kind;
    try {
      database.insertRow(failure.statement());
      throw failure;
    } catch (KettleDatabaseException e) {
      error = e;
    }
  }

  String description() {
    return error.toString();
  }

  /** Only these steps have their writes put off while they have an error hop. */
  String errorCode() {
    return kind == StepKind.INSERT_UPDATE
        ? "ISU001"
        : kind == StepKind.UPDATE ? "UPD001" : "DEL001";
  }

  void log(Journal.Input input) throws KettleException {
    BaseStep step = (BaseStep) copy.step;
    switch (kind) {
      case INSERT_UPDATE:
        step.logError(message("InsertUpdate.Log.ErrorInStep"), error);
        break;
      case UPDATE:
        step.logError(message("Update.Log.ErrorInStep"), error);
        break;
      case DELETE:
        step.logError(message("Delete.Log.ErrorInStep") + error.getMessage());
        break;
      case DIMENSION:
        step.logError(
            message(
                "DimensionLookup.Log.StepCanNotContinueForErrors",
                String.valueOf(error.getMessage())));
        step.logError(Const.getStackTracker(error));
        break;
      case COMBINATION:
        step.logError(Const.getStackTracker(error));
        KettleException inPart =
            new KettleDatabaseException(
                "Unexpected error in combination insert in part [Insert row] : " + error, error);
        step.logError(message("CombinationLookup.Log.ErrorInStepRunning") + inPart.getMessage());
        break;
      default:
        String table = ((TableOutputData) copy.data).tableName;
        step.logError(
            "Because of an error, this step can't continue: ",
            new KettleException(
                "Error inserting row into table ["
                    + table
                    + "] with values: "
                    + input.layout.getString(input.row),
                error));
    }
  }

  private String message(String key, String... values) {
    return BaseMessages.getString(copy.meta.getClass(), key, values);
  }
}
