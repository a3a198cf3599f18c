package flowopt.cli;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.ordering.Optimizers;
import flowopt.profile.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that plan one transformation. */
final class PlanOptions {
  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description =
          "The optimizer that orders each chain; 'flowopt solve --help' lists them. Default: exact.")
  private String algorithm = Optimizers.DEFAULT;

  @Option(
      names = "--before",
      arity = "2",
      paramLabel = "STEP",
      description = "The first step must run before the second. Repeatable.")
  private List<String> pairs = new ArrayList<>();

  @Option(
      names = "--pin",
      paramLabel = "STEP",
      description = "The step keeps its place and its settings. Repeatable.")
  private List<String> pins = new ArrayList<>();

  @Option(
      names = "--assume",
      paramLabel = "STEP=FACT",
      description =
          "Asserts a fact about a step, such as never-fails; 'explain' names those that would help. Repeatable.")
  private List<String> assertions = new ArrayList<>();

  @Option(
      names = "--profile",
      paramLabel = "P.json",
      description = "Takes costs from this profile instead of measuring.")
  private @Nullable Path profile;

  @Option(names = "--estimate", description = "Takes costs from estimates instead of measuring.")
  private boolean estimate;

  @Option(
      names = "--reorder-only",
      description = "Only moves steps and splits filters: removes no step and changes no setting.")
  private boolean reorderOnly;

  @Option(
      names = "--adaptive",
      description =
          "Fuses filters into an Adaptive filter where that pays. The result then needs the plugin.")
  private boolean adaptive;

  @Mixin private PastRunOptions pastRun;

  /** The flow with these options' marks and algorithm, and the profile if one is named. */
  Optimization open(Analysis analysis) {
    requireValid();
    Optimization optimization =
        Optimization.of(analysis)
            .withAlgorithm(algorithm)
            .withAdaptive(adaptive)
            .withMarks(marks(analysis));
    optimization = reorderOnly ? optimization.movesOnly() : optimization;
    if (profile == null) {
      return pastRun.apply(optimization).orElse(optimization);
    }
    return withStored(optimization, profile)
        .orElseThrow(
            () ->
                new BadInputException(
                    profile
                        + ": fits no step of "
                        + analysis.flow().source()
                        + "; record it again with 'flowopt profile'"));
  }

  /** Fails if the options are wrong whatever the flow is. */
  void requireValid() {
    if (estimate && profile != null) {
      throw new BadInputException("--estimate and --profile name two sources of costs; keep one");
    }
    if (pastRun.file().isPresent() && (estimate || profile != null)) {
      throw new BadInputException(
          "a past run and --estimate or --profile both name costs; keep one");
    }
    Optimizers.named(algorithm);
  }

  boolean isMovesOnly() {
    return reorderOnly;
  }

  /** Whether the user chose where costs come from. */
  boolean namesCosts() {
    return estimate || profileFile().isPresent();
  }

  Optional<Path> profileFile() {
    return profile == null ? pastRun.file() : Optional.of(profile);
  }

  /** Takes costs from F.profile.json if the user chose nothing else and it fits any step. */
  Optimization orRecorded(Optimization optimization, Path file) {
    Path recorded = Profile.besides(file);
    return namesCosts() || !Files.exists(recorded)
        ? optimization
        : withStored(optimization, recorded).orElse(optimization);
  }

  private static Optional<Optimization> withStored(Optimization optimization, Path file) {
    Profile stored = Profile.read(file);
    Flow flow = optimization.analysis().flow();
    return flow.steps().isEmpty() || stored.staleOrMissing(flow).size() < flow.steps().size()
        ? Optional.of(optimization.withProfile(stored, CostSource.profile(file.toString())))
        : Optional.empty();
  }

  private Marks marks(Analysis analysis) {
    Flow flow = analysis.flow();
    Marks marks = analysis.marks();
    for (int i = 0; i < pairs.size(); i += 2) {
      marks = marks.before(flow.step(pairs.get(i)).name(), flow.step(pairs.get(i + 1)).name());
    }
    for (String pin : pins) {
      marks = marks.pin(flow.step(pin).name());
    }
    for (String assertion : assertions) {
      // A step's name may hold an equals sign, and so may a field's.
      int equals = assertion.indexOf('=');
      for (int i = equals; i >= 0; i = assertion.indexOf('=', i + 1)) {
        equals = flow.find(assertion.substring(0, i)).isPresent() ? i : equals;
      }
      if (equals < 0) {
        throw new BadInputException(
            "--assume '" + assertion + "' names no fact; write --assume STEP=FACT");
      }
      String step = flow.step(assertion.substring(0, equals)).name();
      marks = marks.assume(Assertion.parse(step, assertion.substring(equals + 1)));
    }
    return marks;
  }
}
