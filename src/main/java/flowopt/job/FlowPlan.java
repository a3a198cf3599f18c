package flowopt.job;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.optimizer.Response;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the pipeline made of one transformation of a job. It is measured with the job's values of
 * its variables, but its safety may rest only on those that the user gave.
 */
public final class FlowPlan {
  /** The way of a single transformation through the pipeline, with the user's options. */
  public interface Planner {
    /** With values that the analysis may rely on, and others that only fill estimates. */
    Optimization open(Path file, Map<String, String> settled, Map<String, String> expected);

    /** Any run of the flow gets the values. */
    Response run(Path file, Optimization optimization, Map<String, String> values);

    /** Whether {@link #run} gives a flow with database steps the accelerator's mark. */
    boolean marks();
  }

  /** Two measurements of one plan differ by about this factor. */
  private static final double NOISE = 1.1;

  public final Path file;
  public final List<Call> calls;

  /** Variables that allow a faster plan, if the user settles them. */
  public final Set<String> wanted = new TreeSet<>();

  private final JobTree tree;
  private @Nullable Response response;
  private @Nullable String obstacle;

  public FlowPlan(JobTree tree, Path file, Planner planner) {
    this.tree = tree;
    this.file = file;
    calls = Objects.requireNonNull(tree.transformations().get(file));
    Map<String, String> values = tree.values(calls.get(0));
    try {
      if (calls.stream().anyMatch(call -> call.kind == CallKind.MAPPING)) {
        obstacle = "it is a mapping, which cannot run alone";
      } else if (calls.stream().anyMatch(call -> call.kind == CallKind.TEMPLATE)) {
        obstacle = "the step that runs it names its steps";
      } else {
        response = plan(planner, values);
      }
    } catch (BadInputException | RunFailedException e) {
      obstacle = withoutFile(e);
    }
    if (response == null) {
      keepSteps(planner, values);
    }
  }

  private Response plan(Planner planner, Map<String, String> values) {
    Map<String, String> settled = new HashMap<>(values);
    double mostGain = 1;
    while (true) {
      Response result = planner.run(file, planner.open(file, settled, values), values);
      Set<String> unsure = new TreeSet<>(result.outcome().neededVariables());
      unsure.removeIf(name -> tree.isGiven(calls, name));
      if (!settled.keySet().removeAll(unsure)) {
        // This throws if the check has failed.
        Objects.requireNonNull(result.flow());
        if (result.outcome().workRatio() * NOISE >= mostGain) {
          wanted.clear();
        }
        return result;
      }
      wanted.addAll(unsure);
      mostGain = Math.max(mostGain, result.outcome().workRatio());
    }
  }

  /** The accelerator needs no measurement, so such a flow still gets its mark. */
  private void keepSteps(Planner planner, Map<String, String> values) {
    try {
      Optimization optimization = planner.open(file, Collections.emptyMap(), values);
      Marks marks = optimization.analysis().marks();
      for (Step step : optimization.analysis().steps()) {
        marks = marks.pin(step.name());
      }
      Request request = Request.toPlan(optimization.withMarks(marks));
      response = Pipeline.withoutRuns(planner.marks() ? request.accelerating(true) : request);
    } catch (BadInputException e) {
      obstacle = withoutFile(e);
    }
  }

  private String withoutFile(RuntimeException e) {
    return String.valueOf(e.getMessage()).replace(file + ": ", "").replaceAll("\\s*\\R\\s*", " ");
  }

  /** Empty if the file cannot even be analysed. */
  public Optional<Outcome> outcome() {
    return Optional.ofNullable(response).map(Response::outcome);
  }

  /** The flow to run. */
  public Flow flow() {
    return response == null ? calls.get(0).flow().get() : response.flow();
  }

  /** Why its steps stay as they are although they were not found to be at their best. */
  public Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  /** The variables that it uses and that have no value before a run. */
  public Set<String> unknownVariables() {
    return tree.unknownVariables(calls.get(0));
  }

  /** Its file, as seen from the job's. */
  @Override
  public String toString() {
    return tree.relative(file);
  }
}
