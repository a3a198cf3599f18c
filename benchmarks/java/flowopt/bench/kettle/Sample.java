package flowopt.bench.kettle;

import flowopt.bench.kettle.speed.Variant;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A sample transformation, and where its data, its twin and its facts are in a checkout. */
public record Sample(Path checkout, String name, String fileName) {
  public static final String ORIGINAL = "original";

  public static List<Sample> allIn(Path checkout) {
    return Stream.of(
            "twitter-sentiment",
            "insurance-claims",
            "energy-billing",
            "web-traffic",
            "telecom-roaming")
        .map(file -> new Sample(checkout, file.substring(0, file.indexOf('-')), file + ".ktr"))
        .toList();
  }

  public Path file() {
    return inSamples(fileName);
  }

  public Path bundledData() {
    return inSamples(name + "/data");
  }

  /** The script that loads its tables. It exists only if the sample needs a database. */
  public Path tables() {
    return inSamples(name + "/tables.sql");
  }

  /** The manually tuned form that flowopt is measured against. */
  public Variant.Written rival() {
    return isTwitter()
        ? new Variant.Written("paper", inBenchmarks("paper-optimal.ktr"))
        : new Variant.Written("twin", inBenchmarks("twin.ktr"));
  }

  public List<Variant> variants() throws IOException {
    Variant original = new Variant.Written(ORIGINAL, file());
    Variant defaults = new Variant.Planned("defaults", List.of());
    Variant.Planned facts =
        new Variant.Planned(
            "facts", facts().stream().flatMap(fact -> Stream.of("--assume", fact)).toList());
    Variant auto = new Variant.Hooked("auto", facts);
    return isTwitter()
        ? List.of(
            original,
            new Variant.Planned("swap", List.of("--reorder-only", "--algorithm", "swap")),
            rival(),
            new Variant.Planned("reorder", List.of("--reorder-only")),
            defaults,
            facts,
            auto,
            new Variant.Floor("floor", inBenchmarks("read-only.ktr")))
        : List.of(original, rival(), defaults, facts, auto);
  }

  /** Each as STEP=FACT. */
  public List<String> facts() throws IOException {
    return Files.readAllLines(inBenchmarks("facts.txt")).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }

  /** Fills the folder, unless this version of the generator has already done so. */
  public Path generate(long rows, Path folder) throws IOException, InterruptedException {
    Path generator = inSamples("GenerateData.java");
    String version = rows + " " + Disk.sha256(generator);
    Path stamp = folder.resolve("complete");
    if (!Files.exists(stamp) || !Files.readString(stamp).equals(version)) {
      Files.deleteIfExists(stamp);
      Path java = Path.of(System.getProperty("java.home"), "bin", "java");
      Processes.run(folder.resolveSibling("generate.log"), java, generator, name, rows, folder);
      Files.writeString(stamp, version);
    }
    return folder;
  }

  private boolean isTwitter() {
    return name.equals("twitter");
  }

  private Path inSamples(String path) {
    return checkout.resolve("sample-transformations").resolve(path);
  }

  private Path inBenchmarks(String path) {
    return checkout.resolve("benchmarks").resolve(name).resolve(path);
  }

  @Override
  public String toString() {
    return name;
  }
}
