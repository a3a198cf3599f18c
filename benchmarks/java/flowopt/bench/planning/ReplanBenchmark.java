package flowopt.bench.planning;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.optimizer.Optimization;
import flowopt.profile.cost.WhatIf;
import flowopt.testing.Showcase;
import flowopt.ui.session.EditorPins;
import flowopt.ui.session.Picture;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;

/** Times what the dialog's worker does after an edit, in a JVM that has planned only once. */
public final class ReplanBenchmark {
  private static final int EDITS = 40;

  private ReplanBenchmark() {}

  public static void main(String[] args) {
    Flow flow = Showcase.crowd();
    Optimization opened = Optimization.of(Analysis.of(flow));
    Picture picture = Picture.planned(opened, new EditorPins(opened.analysis(), Map.of()));
    double[] millis = new double[EDITS];
    for (int i = 0; i < EDITS; i++) {
      String step = flow.steps().get(1 + i * 37 % (flow.steps().size() - 2)).name();
      long start = System.nanoTime();
      picture.with(
          (i % 2 == 0
                  ? opened.withWhatIf(
                      new WhatIf(step, OptionalDouble.of(5e3), OptionalDouble.empty()))
                  : opened.withMarks(opened.analysis().marks().pin(step)))
              .plan());
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    double first = millis[0];
    Arrays.sort(millis);
    System.out.printf(
        "%d edits on %d steps: first %.0f ms, median %.0f ms, slowest %.0f ms%n",
        EDITS, flow.steps().size(), first, millis[EDITS / 2], millis[EDITS - 1]);
  }
}
