package flowopt.differential.campaign;

import flowopt.differential.draft.DataSet;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Quirk;
import flowopt.differential.kettle.Kettle;
import flowopt.differential.kettle.Result;
import flowopt.differential.kettle.Setup;
import flowopt.differential.kettle.Setup.Mode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs the files in one flow's folder. Each data set gets a folder there, with the outputs. */
final class Runs {
  static final String ORIGINAL = "original";
  static final String REWRITTEN = "rewritten";

  private static final int REPEATS = 12;

  private final Draft draft;
  private final Path folder;
  private final Map<DataSet, Result> originals = new EnumMap<>(DataSet.class);
  private int again;

  Runs(Draft draft, Path folder) throws IOException {
    this.draft = draft;
    this.folder = Files.createDirectories(folder);
  }

  Path file(String plan) {
    return folder.resolve(plan + ".ktr");
  }

  /** The first run of the original. */
  Result original(DataSet set) {
    return originals.computeIfAbsent(set, this::first);
  }

  private Result first(DataSet set) {
    try {
      draft.inputs.write(set, folder.resolve(set.folder()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return run(
        ORIGINAL, ORIGINAL, set, set == DataSet.TODAY ? Mode.PROFILED : Mode.STOCK, Kettle.BRIEF);
  }

  /** A new run, after {@link #original} on that data set. */
  Result run(String plan, DataSet set) {
    return run(plan, plan, set, Mode.STOCK, Kettle.PATIENT);
  }

  Result accelerated(DataSet set, Mode mode) {
    return run(ORIGINAL, "accelerated", set, mode, Kettle.PATIENT);
  }

  private Result run(String plan, String output, DataSet set, Mode mode, Duration patience) {
    Path data = folder.resolve(set.folder());
    Path out = data.resolve(Files.exists(data.resolve(output)) ? "again/" + ++again : output);
    return Kettle.shared()
        .run(file(plan), out, new Setup(data, draft.has(Quirk.SAFE_MODE), mode, patience));
  }

  /** Whether further runs of the original show a difference too. */
  boolean varies(DataSet set, Function<Result, Optional<String>> difference) {
    return Stream.generate(() -> run(ORIGINAL, set))
        .limit(REPEATS)
        .anyMatch(result -> difference.apply(result).isPresent());
  }

  /** All that it takes to repeat a run. */
  String describe(DataSet set) {
    return "data '%s'%s%s, at site %s (%s)"
        .formatted(
            set.folder(),
            original(set).trace().spilled() ? " spills" : "",
            draft.has(Quirk.SAFE_MODE) ? " in safe mode" : "",
            draft.site,
            draft.site.javaOptions());
  }
}
