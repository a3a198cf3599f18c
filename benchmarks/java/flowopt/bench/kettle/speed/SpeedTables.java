package flowopt.bench.kettle.speed;

import flowopt.bench.Rounds;
import flowopt.bench.Spread;
import flowopt.bench.kettle.Pan;
import flowopt.bench.kettle.PeakMemory;
import flowopt.bench.kettle.Sample;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Prints one comparison as Markdown, each part as soon as it is known. */
final class SpeedTables {
  private final PrintWriter out;
  private boolean hasPlans;

  SpeedTables(PrintWriter out, Sample sample, long rows) {
    this.out = out;
    out.printf(Locale.ROOT, "%n### %s, %,d rows%n", sample.name(), rows).flush();
  }

  void plan(String name, double seconds, PeakMemory memory, boolean changed) {
    if (!hasPlans) {
      header("`optimize`", List.of("Seconds", "Peak MB, flowopt", "Peak MB, Kettle", "Changed"));
      hasPlans = true;
    }
    row(
        name,
        List.of(
            String.format(Locale.ROOT, "%.1f", seconds),
            String.valueOf(memory.ownMegabytes()),
            String.valueOf(memory.childMegabytes()),
            changed ? "yes" : "no"));
  }

  void times(Rounds<Pan.Run> rounds, Sample sample) {
    List<String> baselines =
        Stream.of(Sample.ORIGINAL, sample.rival().name(), "facts")
            .filter(rounds.names()::contains)
            .toList();
    times("Engine time", Pan.Run::engineSeconds, rounds, baselines);
    times("Whole process", Pan.Run::processSeconds, rounds, baselines);
  }

  private void times(
      String title,
      ToDoubleFunction<Pan.Run> seconds,
      Rounds<Pan.Run> rounds,
      List<String> baselines) {
    Stream<String> speedUps = baselines.stream().map(baseline -> "Speed-up over " + baseline);
    header(title, Stream.concat(Stream.of("Seconds"), speedUps).toList());
    for (String name : rounds.names()) {
      Stream<Spread> ratios = baselines.stream().map(base -> rounds.ratio(base, name, seconds));
      row(
          name,
          Stream.concat(Stream.of(rounds.spread(name, seconds)), ratios)
              .map(spread -> spread.format("%.2f"))
              .toList());
    }
  }

  private void header(String title, List<String> columns) {
    out.println();
    row(title, columns);
    out.println("|---|" + "--:|".repeat(columns.size()));
  }

  private void row(String name, List<String> cells) {
    out.println("| " + name + " | " + String.join(" | ", cells) + " |");
    out.flush();
  }
}
