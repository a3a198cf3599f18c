package flowopt.profile.sample;

import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.run.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** How flows are run for measuring. Immutable. */
public final class RunSettings {
  public static final RunSettings DEFAULT = new RunSettings();

  private Map<String, String> parameters = Collections.emptyMap();
  private OptionalLong sample = OptionalLong.empty();
  private Duration timeLimit = Duration.ofSeconds(60);
  private Duration repeatTime = Duration.ofSeconds(7);
  private List<String> allowedSteps = Collections.emptyList();
  private Map<String, Refusal> refused = Collections.emptyMap();
  private boolean rehearses;
  private Progress progress = Progress.NONE;

  private RunSettings() {}

  private RunSettings changed(Consumer<RunSettings> edit) {
    RunSettings copy = new RunSettings();
    copy.parameters = parameters;
    copy.sample = sample;
    copy.timeLimit = timeLimit;
    copy.repeatTime = repeatTime;
    copy.allowedSteps = allowedSteps;
    copy.refused = refused;
    copy.rehearses = rehearses;
    copy.progress = progress;
    edit.accept(copy);
    return copy;
  }

  public RunSettings withParameters(Map<String, String> values) {
    return changed(copy -> copy.parameters = Collections.unmodifiableMap(new HashMap<>(values)));
  }

  /** Reads this many rows of each main source. Unless set, a slow flow gets a smaller sample. */
  public RunSettings withSample(long rows) {
    return changed(copy -> copy.sample = OptionalLong.of(rows));
  }

  /** Kills any single run of a flow that takes longer. */
  public RunSettings withTimeLimit(Duration limit) {
    return changed(copy -> copy.timeLimit = limit);
  }

  /** About how long runs are repeated for steadier timings. */
  public RunSettings withRepeatTime(Duration time) {
    return changed(copy -> copy.repeatTime = time);
  }

  /** Really runs these steps, in every pass, although they may have side effects. */
  public RunSettings withAllowedSteps(Collection<String> names) {
    return changed(
        copy -> copy.allowedSteps = Collections.unmodifiableList(new ArrayList<>(names)));
  }

  /** Adds to the steps that the engine would not run, each with its reason. */
  public RunSettings withRefused(Map<String, Refusal> reasons) {
    Map<String, Refusal> all = new HashMap<>(refused);
    reasons.forEach((step, reason) -> all.put(Names.key(step), reason));
    return changed(copy -> copy.refused = all);
  }

  /** Lets a profile time the targets that have a {@link Rehearsal}. No check does that. */
  public RunSettings rehearsing() {
    return changed(copy -> copy.rehearses = true);
  }

  boolean rehearses() {
    return rehearses;
  }

  Optional<Refusal> refusalOf(Step step) {
    return Optional.ofNullable(refused.get(step.key()));
  }

  public RunSettings withProgress(Progress listener) {
    return changed(copy -> copy.progress = listener);
  }

  public Map<String, String> parameters() {
    return parameters;
  }

  public OptionalLong sample() {
    return sample;
  }

  public Duration timeLimit() {
    return timeLimit;
  }

  public Duration repeatTime() {
    return repeatTime;
  }

  public List<String> allowedSteps() {
    return allowedSteps;
  }

  public Progress progress() {
    return progress;
  }
}
