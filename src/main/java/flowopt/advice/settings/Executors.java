package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import java.util.List;
import java.util.stream.Collectors;

/** The settings of the steps that run a transformation or a job on their rows. */
public final class Executors {
  private Executors() {}

  public static boolean startsForEachRow(Analysis analysis, Step step) {
    return (step.is("TransExecutor") || startsJob(step))
        && Numbers.of(analysis, step.xml().text("group_size")).orElse(0) == 1;
  }

  public static boolean startsJob(Step step) {
    return step.is("JobExecutor");
  }

  /** The fields that it hands over as parameters. Of a group of rows, only one can give them. */
  public static List<String> parameterFields(Step step) {
    return step.xml().all("parameters/variablemapping").stream()
        .map(parameter -> parameter.text("field"))
        .filter(field -> !field.isEmpty())
        .collect(Collectors.toList());
  }
}
