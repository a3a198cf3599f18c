package flowopt.steps.target;

import flowopt.steps.Declaration;
import flowopt.steps.Named;

/** The steps that tell a caller or the log about rows, and pass them on. */
final class Reports {
  private Reports() {}

  /** The caller gets the very arrays that go on to the next step, and may be any code. */
  static void rowsToCaller(Declaration step) {
    step.rows().areMapped();
    step.hasSideEffects("it hands rows to a caller");
    step.fields().readAll();
    step.rows().sharesArrays();
    step.rows().mayUseSpareSlots();
  }

  static void filesToCaller(Declaration step) {
    Target.takesValues(step);
    step.hasSideEffects("it hands file names to a caller");
    Named.read(step, "filename_field");
  }

  static void setVariables(Declaration step) {
    Target.takesValues(step);
    step.hasSideEffects("it sets variables");
    Target.readEach(step, "fields/field", "field_name");
  }

  static void writeToLog(Declaration step) {
    // With a limit, the order decides which rows it logs.
    if (step.xml().flag("limitRows")) {
      Target.takesValues(step);
    } else {
      Target.prints(step);
    }
    step.hasSideEffects("it writes rows to the log");
    Target.readEachOrAll(step, "fields/field", "name");
  }

  static void abort(Declaration step) {
    step.rows().areMapped();
    step.hasSideEffects("it stops the run and logs the row");
    step.fields().readAll();
  }
}
