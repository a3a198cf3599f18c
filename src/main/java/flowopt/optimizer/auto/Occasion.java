package flowopt.optimizer.auto;

import flowopt.Version;
import flowopt.profile.run.Hashes;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** One run of a transformation, before it starts. */
public final class Occasion {
  final FlowText text;
  final Map<String, String> variables;
  final boolean logsEachStep;

  /** The path or URL of its file, or its place in a repository. */
  final String place;

  /**
   * The variables are all that this run has, with their values resolved. If the run writes a row to
   * a log table for each step, a plan must add no step.
   */
  public Occasion(
      FlowText text, Map<String, String> variables, boolean logsEachStep, String place) {
    this.place = place;
    this.text = text;
    this.variables = variables;
    this.logsEachStep = logsEachStep;
  }

  /**
   * The engine's own settings, which any plan may depend on without a step naming them. A run's
   * variables start from the system properties, and so from kettle.properties.
   */
  Map<String, String> kettleSettings() {
    Map<String, String> settings = new TreeMap<>(variables);
    settings.keySet().removeIf(name -> !name.startsWith("KETTLE_"));
    return settings;
  }

  /**
   * Equal for two runs of one flow if a plan that relies on these variables is right for both. The
   * text is mixed in, so that the store alone does not let anybody test guesses at a value.
   */
  String settled(Collection<String> names) {
    long hash = Hashes.of(Version.NUMBER + logsEachStep + text.body());
    for (Map.Entry<String, String> setting : kettleSettings().entrySet()) {
      hash = Hashes.chain(hash, Hashes.of(setting.toString()));
    }
    for (String name : names) {
      String value = variables.get(name);
      hash = Hashes.chain(hash, value == null ? 0 : Hashes.of(value));
    }
    return Long.toHexString(hash);
  }
}
