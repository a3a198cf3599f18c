package flowopt.steps.adaptive;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * The Adaptive multiway join. Nothing is moved into its inputs: a row dropped there would change
 * which others a window of rows holds.
 */
public final class AdaptiveJoin implements StepType {
  public static final String TYPE = "FlowoptAdaptiveJoin";

  @Override
  public void declare(Declaration step) {
    AdaptiveSteps.requireKnownVersion(step);
    List<Schema> sides = new ArrayList<>();
    for (Element stream : step.xml().all("streams/stream")) {
      Schema side = step.namedInput(stream.at("from"));
      stream.all("key").forEach(key -> step.fields().requireIn(stream.at("from"), key));
      if (!stream.text("time_field").isEmpty()) {
        step.fields().requireIn(stream.at("from"), stream.at("time_field"));
      }
      sides.add(side);
    }
    if (sides.isEmpty()) {
      step.notUnderstood("it lists no streams");
    }
    step.fields().startFromAll(sides);
    step.rows().dependsOnSequence("its windows hold the latest rows of each input");
    step.rows().multiplies();
    step.isNoJoin("a row that is dropped would change which others its windows hold");
    step.rows().drops();
    step.canThrow("it fails on keys of different types, and on rows that are out of order");
  }
}
