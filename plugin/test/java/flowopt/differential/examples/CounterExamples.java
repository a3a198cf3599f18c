package flowopt.differential.examples;

import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.differential.campaign.RandomPlans;
import flowopt.differential.kettle.Kettle;
import flowopt.differential.kettle.Result;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import flowopt.testing.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Runs a flow on Kettle as it is, as planned, with each tuning, and with all of them. */
abstract class CounterExamples {
  @TempDir Path folder;

  Step orders(String name) throws IOException {
    return source(
        name, "id:Integer region:String", 20, i -> i + (i % 5 == 0 ? ",north" : ",south"));
  }

  Step source(String name, String columns, int rows, IntFunction<String> line) throws IOException {
    Path file = folder.resolve(name + ".csv");
    Files.write(file, IntStream.rangeClosed(1, rows).mapToObj(line).toList());
    return with(
        csv(name, columns), "filename=" + file, "separator=,", "header=N", "buffer_size=500");
  }

  /** Returns the flow with all tunings. */
  Flow keepsItsOutput(Flow sketch, String... facts) throws IOException {
    return keepsItsOutput(sketch, flow -> Sketch.start(flow, facts));
  }

  Flow keepsItsOutput(Flow sketch, Function<Flow, Plan> analysed) throws IOException {
    Flow flow = sketch.withXml(sketch.xml().with("info/parameters/parameter/name", "OUT"));
    Result wanted = run("original", flow);
    assertThat(wanted.failure()).isEmpty();
    Plan start = analysed.apply(flow);
    // Unlike a first plan, a refined one keeps gains of any size.
    Plan plan = RandomPlans.PLANNER.refine(start, start);
    assertThat(wanted.differenceOf(run("rewritten", plan.flow()), Set.of())).isEmpty();
    Plan all = plan;
    for (Tuning tuning : Tunings.all(1)) {
      Optional<Plan> tuned = tuning.everywhere(plan, step -> true);
      if (tuned.isPresent()) {
        writesTheSame(wanted, tuning.getClass().getSimpleName(), tuned.get());
      }
      all = tuning.everywhere(all, step -> true).orElse(all);
    }
    if (!all.equals(plan)) {
      writesTheSame(wanted, "all", all);
    }
    return all.flow();
  }

  private void writesTheSame(Result wanted, String name, Plan plan) throws IOException {
    Result got = run(name, plan.flow());
    assertThat(wanted.differenceOf(got, Set.of())).as(name).isEmpty();
  }

  private Result run(String name, Flow flow) throws IOException {
    Path file = Files.write(folder.resolve(name + ".ktr"), flow.toBytes());
    return Kettle.shared().run(file, folder.resolve(name), Kettle.BRIEF);
  }
}
