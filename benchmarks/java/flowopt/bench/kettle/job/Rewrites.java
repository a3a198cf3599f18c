package flowopt.bench.kettle.job;

import flowopt.databases.TestDatabase;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.ktr.Step;
import flowopt.testing.Jobs;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The warehouse job on a server: as it is, and as an engineer would rewrite it. */
final class Rewrites {
  static final Path SAMPLE = Path.of("sample-transformations/warehouse").toAbsolutePath();
  private static final Path SQL = Path.of("benchmarks/warehouse-sql").toAbsolutePath();
  private static final String JOB = "load-warehouse.kjb";
  private static final Map<String, String> BATCHES = Map.of("reWriteBatchedInserts", "true");

  /** By step type, the settings that save most and leave the same tables. */
  private static final Map<String, List<String>> SETTINGS =
      Map.of(
          "InsertUpdate", List.of("commit=10000"),
          "DimensionLookup", List.of("commit=10000", "cache_size=0", "preload_cache=Y"),
          "DBLookup", List.of("cache=Y", "cache_load_all=Y"),
          "TableOutput", List.of("commit=10000"),
          "Update", List.of("commit=10000", "use_batch=Y", "skip_lookup=Y"),
          "Delete", List.of("commit=10000"));

  private Rewrites() {}

  /** A copy in which only the connection differs. */
  static Path unedited(Path folder, TestDatabase database) throws IOException {
    Files.createDirectories(folder);
    String connection = Matcher.quoteReplacement(database.connectionXml("warehouse"));
    for (Path file : files(SAMPLE, "")) {
      Files.writeString(
          folder.resolve(file.getFileName()),
          Files.readString(file).replaceFirst("(?s)<connection>\\s.*?</connection>", connection));
    }
    return folder.resolve(JOB);
  }

  static Path withSettings(Path folder, TestDatabase database) throws IOException {
    Path job = unedited(folder, database.withOptions(BATCHES));
    for (Path file : files(folder, ".ktr")) {
      Flow flow = Flow.read(file);
      Element xml = flow.xml();
      for (Step step : flow.steps()) {
        String[] settings = SETTINGS.getOrDefault(step.type(), List.of()).toArray(String[]::new);
        xml = xml.replace(step.xml(), Steps.with(step, settings).xml());
      }
      Files.write(file, flow.withXml(xml).toBytes());
    }
    return job;
  }

  /** One transformation stages all extracts at once, and the server does the rest. */
  static Path withSql(Path folder, TestDatabase database) throws IOException {
    Path file = unedited(folder, database.withOptions(BATCHES));
    List<Step> steps = new ArrayList<>();
    List<String> paths = new ArrayList<>();
    for (Path ktr : files(SAMPLE, ".ktr")) {
      Step read = Flow.read(ktr).steps().get(0);
      String extract = read.name().replace("Read ", "");
      steps.add(read.copyNamed(extract));
      steps.add(
          Steps.step(
              "stage_" + extract,
              "TableOutput",
              "connection=warehouse",
              "table=stage_" + extract,
              "commit=10000",
              "use_batch=Y"));
      paths.add(extract + " > stage_" + extract);
    }
    JobFile original = JobFile.read(file);
    Element connection = original.xml().find("connection").orElseThrow();
    Flow stage = Sketch.flow(String.join("; ", paths), steps.toArray(Step[]::new));
    Path ktr =
        Files.write(
            folder.resolve("stage.ktr"), stage.withXml(stage.xml().add(connection)).toBytes());
    Element tables = original.reachable().get(0);
    Element job =
        Jobs.chain(
            "load-warehouse",
            tables,
            tables
                .with("name", "Staging tables")
                .with("sqlfilename", SQL + "/stage.sql")
                .with("sendOneStatement", "T"),
            Jobs.run("Stage", ktr),
            tables
                .with("name", "Load")
                .with("sqlfilename", SQL + "/load.sql")
                .with("sendOneStatement", "T"));
    return Jobs.save(
        file, job.add(connection).add(original.xml().find("parameters").orElseThrow()).copy());
  }

  private static List<Path> files(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
          .sorted()
          .toList();
    }
  }
}
