package flowopt.plugin.runtime;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.RowStep;
import flowopt.plugin.runtime.files.CsvSource;
import flowopt.plugin.runtime.files.TextSink;
import flowopt.plugin.runtime.files.TextSource;
import flowopt.plugin.runtime.operators.Appending;
import flowopt.plugin.runtime.operators.Asking;
import flowopt.plugin.runtime.operators.Calculate;
import flowopt.plugin.runtime.operators.DropRepeats;
import flowopt.plugin.runtime.operators.FieldsRead;
import flowopt.plugin.runtime.operators.Forward;
import flowopt.plugin.runtime.operators.Grouping;
import flowopt.plugin.runtime.operators.Joining;
import flowopt.plugin.runtime.operators.Querying;
import flowopt.plugin.runtime.operators.Scripting;
import flowopt.plugin.runtime.operators.Select;
import flowopt.plugin.runtime.operators.filter.Filter;
import flowopt.plugin.runtime.pipeline.Channels;
import flowopt.plugin.runtime.pipeline.Station;
import flowopt.plugin.runtime.sort.Sorting;
import org.pentaho.di.core.util.Utils;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.step.StepPartitioningMeta;

/** Lets the known steps of a run work on batches, and hands rows over cheaply between all steps. */
public final class RowAccelerator {

  private RowAccelerator() {}

  /**
   * Call at the extension point TransformationStartThreads. Eager takes the fast path even where it
   * does not pay.
   */
  public static void start(Trans trans, boolean eager) {
    if (trans.getSteps() == null
        || trans.getTransMeta().getTransformationType() != TransMeta.TransformationType.Normal
        || trans.isPreview()
        || trans.getTransMeta().isSlaveTransformation()) {
      return;
    }
    Channels.install(trans);
    for (StepMetaDataCombi copy : trans.getSteps()) {
      RowStep kind = RowStep.ofClass(copy.step.getClass().getName());
      try {
        if (kind != null) {
          requirePlain(trans, copy);
          ((Station) stationOf(kind, copy, eager)).attach();
          Channels.endNaps(copy.step);
        }
      } catch (Refusal refusal) {
        Accelerator.log(copy.step, "Ran as stock, since " + refusal.reason() + ".");
      } catch (LinkageError e) {
        Accelerator.log(copy.step, Accelerator.lacksHook(e));
      }
    }
  }

  private static void requirePlain(Trans trans, StepMetaDataCombi copy) throws Refusal {
    StepMeta step = copy.stepMeta;
    if (trans.isSafeModeEnabled() || copy.step.getLogChannel().isRowLevel()) {
      throw new Refusal("safe mode or the log looks at each row");
    }
    if (step.isPartitioned()
        || step.isClustered()
        || !step.getRemoteInputSteps().isEmpty()
        || !step.getRemoteOutputSteps().isEmpty()
        || new Part<>(copy.step, "repartitioning", Integer.class).get()
            != StepPartitioningMeta.PARTITIONING_METHOD_NONE
        || step.getRowDistribution() != null) {
      throw new Refusal("its rows are partitioned or balanced");
    }
    if (step.isDoingErrorHandling()
        && !Utils.isEmpty(step.getStepErrorMeta().getMaxPercentErrors())) {
      throw new Refusal("it checks the share of rejected rows after each row");
    }
  }

  /** To verify a Station as its result, the JVM would load every operator for every run. */
  private static Object stationOf(RowStep kind, StepMetaDataCombi copy, boolean eager)
      throws Refusal {
    switch (kind) {
      case TABLE_INPUT:
        return new Querying(copy, eager);
      case CSV_INPUT:
        return new CsvSource(copy, eager);
      case TEXT_INPUT:
        return new TextSource(copy, eager);
      case SCRIPT:
        return new Scripting(copy, eager);
      case TEXT_OUTPUT:
        return new TextSink(copy, eager);
      case FILTER:
        return new Filter(copy, eager);
      case SELECT:
        return new Select(copy, eager);
      case DUMMY:
        return new Forward(copy, eager);
      case APPEND:
        return new Appending(copy, eager);
      case SORT:
        return new Sorting(copy, eager);
      case UNIQUE:
        return new DropRepeats(copy, eager);
      case GROUP_BY:
        return new Grouping(copy, eager);
      case MERGE_JOIN:
        return new Joining(copy, eager);
      case CALCULATOR:
        return new Calculate(copy, eager);
      case STREAM_LOOKUP:
        return new Asking(copy, eager, FieldsRead::ofLookup);
      case STRING_OPERATIONS:
        return new Asking(copy, eager, FieldsRead::ofStringOperations);
      case STRING_CUT:
        return new Asking(copy, eager, FieldsRead::ofStringCut);
      case REPLACE:
        return new Asking(copy, eager, FieldsRead::ofReplace);
      case VALUE_MAPPER:
        return new Asking(copy, eager, FieldsRead::ofValueMapper);
      case NUMBER_RANGE:
        return new Asking(copy, eager, FieldsRead::ofNumberRange);
      case CONSTANTS:
        return new Asking(copy, eager, FieldsRead::ofConstants);
      case REGEX:
        return new Asking(copy, eager, FieldsRead::ofRegex);
    }
    throw new AssertionError(kind);
  }
}
