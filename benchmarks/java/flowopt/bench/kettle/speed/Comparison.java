package flowopt.bench.kettle.speed;

import flowopt.RunFailedException;
import flowopt.bench.Rounds;
import flowopt.bench.kettle.Pan;
import flowopt.bench.kettle.PeakMemory;
import flowopt.bench.kettle.Sample;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Plans and times the variants of one sample on one input, and checks that they write the same. */
final class Comparison {
  private final Sample sample;
  private final Pan pan;
  private final Path folder;
  private final SpeedTables tables;
  private final Site site;
  private String firstWriter = "";
  private Map<String, String> expected = Map.of();

  /** The folder gets the plans, the outputs and the logs. */
  Comparison(Sample sample, Pan pan, Path folder, SpeedTables tables) {
    this.sample = sample;
    this.pan = pan;
    this.folder = folder;
    this.tables = tables;
    this.site = new Site(folder.resolve("site"));
  }

  void run(List<Variant> variants, int rounds) throws Exception {
    Map<String, Variant> byName = new LinkedHashMap<>();
    for (Variant variant : variants) {
      byName.put(variant.name(), variant);
      if (variant instanceof Variant.Planned planned) {
        optimize(planned);
      } else if (variant instanceof Variant.Hooked hooked) {
        if (!variants.contains(hooked.plan())) {
          optimize(hooked.plan());
        }
        Disk.deleteIfExists(site.home());
        Site.withPlugin(site.home());
        runOnce(hooked);
      }
    }
    if (rounds > 0) {
      List<String> names = List.copyOf(byName.keySet());
      tables.times(Rounds.interleave(names, rounds, name -> time(byName.get(name))), sample);
    }
  }

  private void optimize(Variant.Planned plan) throws IOException, InterruptedException {
    PeakMemory memory = new PeakMemory();
    double seconds =
        Processes.watch(
            folder.resolve("optimize-" + plan.name() + ".log"),
            memory,
            List.of(sample.checkout().resolve("flowopt"), "optimize", sample.file()),
            List.of("--pdi", pan.pdi().home(), "-o", fileOf(plan)),
            pan.parameters().stream().map(parameter -> "--param=" + parameter).toList(),
            plan.options());
    tables.plan(plan.name(), seconds, memory, Files.mismatch(sample.file(), fileOf(plan)) >= 0);
  }

  private Pan.Run runOnce(Variant variant) throws IOException, InterruptedException {
    Path output = folder.resolve(variant.name());
    return variant instanceof Variant.Hooked hooked
        ? pan.run(site.script("pan.sh", "FLOWOPT_MODE=auto"), fileOf(hooked.plan()), output)
        : pan.run(fileOf(variant), output);
  }

  private Pan.Run time(Variant variant) throws IOException, InterruptedException {
    Pan.Run run = runOnce(variant);
    System.err.printf(
        Locale.ROOT,
        "%s: engine %.2f s, process %.2f s%n",
        variant.name(),
        run.engineSeconds(),
        run.processSeconds());
    if (!(variant instanceof Variant.Floor)) {
      requireSame(variant.name(), run.outputs());
    }
    return run;
  }

  private void requireSame(String name, Map<String, String> outputs) {
    if (outputs.isEmpty()) {
      throw new RunFailedException(folder.resolve(name) + ": '" + name + "' wrote no file");
    }
    if (expected.isEmpty()) {
      firstWriter = name;
      expected = outputs;
    } else if (!outputs.equals(expected)) {
      throw new RunFailedException(
          folder + ": '" + name + "' wrote other bytes than '" + firstWriter + "' did at first");
    }
  }

  private Path fileOf(Variant variant) {
    if (variant instanceof Variant.Written written) {
      return written.file();
    }
    return variant instanceof Variant.Floor floor
        ? floor.file()
        : folder.resolve(variant.name() + ".ktr");
  }
}
