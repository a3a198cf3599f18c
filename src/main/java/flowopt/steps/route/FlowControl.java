package flowopt.steps.route;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Handover;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import java.util.Arrays;
import java.util.List;

/** The steps that pick rows by position, hold them, check them or watch other steps. */
final class FlowControl {
  private static final List<String> METRIC_NAMES = Arrays.asList("stepnamefield", "stepidfield");
  private static final List<String> METRIC_COUNTS =
      Arrays.asList(
          "steplinesinputfield",
          "steplinesoutputfield",
          "steplinesreadfield",
          "steplinesupdatedfield",
          "steplineswrittentfield",
          "steplineserrorsfield",
          "stepsecondsfield");

  private FlowControl() {}

  static void dummy(Declaration step) {
    step.rows().areMapped();
    step.needsNoSettings();
  }

  /** Rows that pass it are still spaced out, whichever of them a filter drops first. */
  static void delay(Declaration step) {
    dummy(step);
    step.rows().areDelayed();
  }

  static void blockingStep(Declaration step) {
    step.rows().mayBeNone();
    step.staysPut("what follows it must wait for its last row");
    step.rows().blocks();
    if (step.xml().flag("pass_all_rows")) {
      step.rows().areMapped();
      step.fields().areHandedOver(Handover.MAY_COPY);
    } else {
      step.rows().drops();
      step.rows().dependsOnSequence("it passes only its last row");
    }
  }

  static void sampleRows(Declaration step) {
    step.rows().areMapped();
    step.rows().drops();
    step.rows().dependsOnSequence("it picks rows by position");
    appendIfNamed(step, "linenumfield", FieldType.INTEGER);
  }

  static void detectLastRow(Declaration step) {
    step.rows().areMapped();
    step.rows().dependsOnSequence("it marks its last row");
    step.rows().areDelayed();
    appendIfNamed(step, "resultfieldname", FieldType.BOOLEAN);
  }

  static void detectEmptyStream(Declaration step) {
    step.rows().orDeclaredFields();
    step.staysPut("it writes a row of nulls if it gets none");
    step.rows().drops();
    step.rows().dependsOnSequence("it writes a row only if it gets none");
  }

  static void validator(Declaration step) {
    step.rows().areMapped();
    List<Element> rules = step.xml().all("validator_field");
    for (Element rule : rules) {
      if (rule.flag("is_sourcing_values")) {
        step.infoInput(rule.at("sourcing_step"));
        step.fields().requireIn(rule.at("sourcing_step"), rule.at("sourcing_field"));
      }
    }
    step.fields().readEach(rules, "name");
    step.staysPut("it exists to check every row");
    step.canThrow("a row may break one of its rules");
  }

  static void blockUntilStepsFinish(Declaration step) {
    step.rows().areMapped();
    watchListedSteps(step);
    step.staysPut("what follows it must wait for other steps");
    step.rows().areDelayed();
  }

  static void stepsMetrics(Declaration step) {
    watchListedSteps(step);
    step.staysPut("it reports on other steps");
    step.isVolatile();
    step.rows().dependsOnSequence("it writes a row for each step that it watches");
    step.fields().startFrom(Schema.EMPTY);
    METRIC_NAMES.forEach(tag -> appendIfNamed(step, tag, FieldType.STRING));
    METRIC_COUNTS.forEach(tag -> appendIfNamed(step, tag, FieldType.INTEGER));
  }

  private static void watchListedSteps(Declaration step) {
    step.xml().all("steps/step").forEach(watched -> step.waitsFor(watched.at("name")));
  }

  private static void appendIfNamed(Declaration step, String tag, FieldType type) {
    if (!step.xml().text(tag).isEmpty()) {
      step.fields().append(step.xml().text(tag), Shape.of(type));
    }
  }
}
