package flowopt.bench.kettle.adaptive;

import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import flowopt.adaptive.join.Extent;
import flowopt.adaptive.join.MultiwayJoin;
import flowopt.bench.Spread;
import flowopt.bench.adaptive.Stopwatch;
import flowopt.plugin.steps.Canvas;
import flowopt.plugin.steps.LocalKettle;
import flowopt.plugin.steps.RowsMeta;
import flowopt.plugin.steps.join.JoinInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Routers that all see the same connections over and over, except one that sees other traffic. The
 * last two take turns at being that one, so the listed order is the worst fixed order.
 */
public final class JoinCase {
  private static final int ROWS = Integer.getInteger("rows", 5_000_000);
  private static final int PHASES = 4;

  /** The odd router still sees one connection in this many, which gives the results. */
  private static final int COMMON_ONE_IN = 1000;

  private final int streams;
  private final int window;
  private final int rowsEach;

  /**
   * Each stream has strings of its own, as if read from its own file. The second half is foreign.
   */
  private final String[][] keys;

  private JoinCase(int streams, int window) {
    this.streams = streams;
    this.window = window;
    rowsEach = ROWS / streams;
    keys = new String[streams][2 * window];
    for (String[] own : keys) {
      Arrays.setAll(own, i -> "192.0.2." + i % 250 + ":" + (20_000 + i) + " > 198.51.100.7:443");
    }
  }

  /** Takes the streams and the rows in a window, as in {@code 8x5000}. */
  public static void main(String[] args) {
    String[] sizes = args[0].split("x");
    new JoinCase(Integer.parseInt(sizes[0]), Integer.parseInt(sizes[1])).run();
  }

  private String key(int stream, long number) {
    boolean odd = stream == streams - 1 - number * PHASES / rowsEach % 2;
    int connection = (int) (number % window);
    return keys[stream][odd && connection % COMMON_ONE_IN != 0 ? window + connection : connection];
  }

  private Canvas sources() {
    Canvas canvas = new Canvas();
    for (int i = 0; i < streams; i++) {
      int stream = i;
      canvas.add(
          "router " + i,
          new RowsMeta(
              LocalKettle.layout("connection:String time:Integer"),
              rowsEach,
              number -> new Object[] {key(stream, number), number}));
    }
    return canvas;
  }

  private Canvas onKettle(Policy policy) {
    List<JoinInput> inputs = new ArrayList<>();
    for (int i = 0; i < streams; i++) {
      inputs.add(Canvas.stream("router " + i, "connection", "time", "" + window, "rows"));
    }
    return sources().join(policy.id(), inputs);
  }

  /** The same sources into a Dummy: what Kettle takes just to hand the rows over. */
  private Canvas withoutJoin() {
    Canvas canvas = sources();
    return canvas.dummy("out", canvas.flow.getStepNames());
  }

  private void withoutKettle(Policy policy) {
    MultiwayJoin<String> join =
        new MultiwayJoin<>(
            Collections.nCopies(streams, Extent.ofRows(window)),
            new Adaptivity(policy, Tuning.DEFAULT, System::nanoTime, 1));
    for (int number = 0; number < rowsEach; number++) {
      for (int stream = 0; stream < streams; stream++) {
        String key = key(stream, number);
        join.add(stream, key, number, key, result -> true);
      }
    }
  }

  private void run() {
    TimedRuns runs = new TimedRuns();
    double[][] kettle =
        Stopwatch.of(
            KettleBenchmark.ROUNDS,
            List.of(
                () -> runs.seconds(onKettle(Policy.AUTO)),
                () -> runs.seconds(onKettle(Policy.FIXED)),
                () -> new TimedRuns().seconds(withoutJoin())));
    double[][] alone =
        Stopwatch.of(
            KettleBenchmark.ROUNDS,
            List.of(
                () -> Stopwatch.seconds(() -> withoutKettle(Policy.AUTO)),
                () -> Stopwatch.seconds(() -> withoutKettle(Policy.FIXED))));
    Stopwatch.print(
        List.of(
            streams,
            window,
            runs.rows(),
            Spread.of(kettle[0]),
            Spread.ofRatios(kettle[1], kettle[0]),
            Spread.of(kettle[2]),
            Spread.of(alone[0]),
            Spread.ofRatios(alone[1], alone[0])));
  }
}
