package flowopt.plugin.engine;

import flowopt.plugin.engine.database.OpenConnection;
import flowopt.profile.run.Activity;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import java.util.Map;
import java.util.function.Consumer;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.csvinput.CsvInputData;

/** Reads the one source of a request, copy after copy, until it ends or its time is up. */
final class SurveyRun extends Run {
  /** The share of the heap for the rows that are kept. */
  private static final int HEAP_PART = 6;

  private final Map<String, Survey> surveys;
  private final Survey survey;
  private long deadline = Long.MAX_VALUE;
  private boolean gaveUp;

  SurveyRun(
      TransMeta flow,
      RunRequest request,
      Consumer<Activity> activity,
      Map<String, Survey> surveys) {
    super(flow, request, activity);
    this.surveys = surveys;
    survey = new Survey(request.surveyRows, Runtime.getRuntime().maxMemory() / HEAP_PART);
    flow.setTransformationType(TransMeta.TransformationType.SingleThreaded);
  }

  @Override
  RowSet replacementFor(RowSet original) {
    return original;
  }

  @Override
  RunResult runSteps() throws KettleException {
    startThreads();
    for (StepMetaDataCombi copy : getSteps()) {
      surveys.put(copy.stepname, survey);
      activity.accept(new Activity(copy.stepname, (double) copy.copy / getSteps().size()));
      gate(copy, (columns, row) -> keep(row))
          .endWhen(() -> givesUp() || nearsItsSecondBuffer(copy));
      runHere(copy);
    }
    RunResult result = new RunResult();
    reportGates(result);
    return result;
  }

  /** The time counts from the first row, since a query may take long to give that. */
  private void keep(Object[] row) {
    if (deadline == Long.MAX_VALUE) {
      deadline = System.nanoTime() + request.surveyNanos;
    }
    survey.add(row);
  }

  /** A copy of CSV file input that has sought its place loses the byte behind its first buffer. */
  private static boolean nearsItsSecondBuffer(StepMetaDataCombi copy) {
    if (!(copy.data instanceof CsvInputData)) {
      return false;
    }
    CsvInputData file = (CsvInputData) copy.data;
    return file.parallel && file.totalBytesRead > file.preferredBufferSize * 3L / 4;
  }

  private boolean givesUp() {
    if (!gaveUp && (System.nanoTime() > deadline || survey.isOverfull())) {
      gaveUp = true;
      // A driver that closes a streamed result reads it to its end.
      OpenConnection.endReaders();
    }
    return gaveUp;
  }

  /** The step finds its connection gone. */
  @Override
  public int getErrors() {
    return gaveUp ? 0 : super.getErrors();
  }
}
