package flowopt.job;

import flowopt.job.Text.Origin;
import flowopt.ktr.Variables;
import flowopt.profile.store.KettleHome;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The variables of one job or transformation at one point of a run. As in Kettle, a value that
 * names another variable is filled in where it is used, not where it is set.
 */
final class Scope {
  static final String OWN_FOLDER = "Internal.Entry.Current.Directory";
  static final String JOB_FOLDER = "Internal.Job.Filename.Directory";
  static final String FLOW_FOLDER = "Internal.Transformation.Filename.Directory";

  private static final int MAX_NESTING = 50;
  private static final int MAX_LOOK_UPS = 10_000;

  private final Map<String, String> properties;
  private final Map<String, Text> values;

  /** The names that this job or transformation declares as parameters. */
  private final Set<String> parameters = new HashSet<>();

  Scope(Map<String, String> properties) {
    this.properties = properties;
    values = new HashMap<>();
    properties.forEach((name, value) -> values.put(name, Text.of(value, Origin.SETTINGS)));
  }

  private Scope(Scope outer) {
    properties = outer.properties;
    values = new HashMap<>(outer.values);
  }

  /** That of a file which this one calls, before it gets its parameters. */
  Scope inner(Path file, boolean isJob) {
    Scope inner = new Scope(this);
    Text folder = Text.of(KettleHome.url(file.resolveSibling("")), Origin.LITERAL);
    inner.set(OWN_FOLDER, folder);
    inner.set(isJob ? JOB_FOLDER : FLOW_FOLDER, folder);
    return inner;
  }

  /** For a step that does not hand its variables down. */
  void forgetCaller() {
    values.keySet().retainAll(Locations.FOLDERS);
    properties.forEach((name, value) -> values.putIfAbsent(name, Text.of(value, Origin.SETTINGS)));
  }

  void set(String name, Text value) {
    values.put(name, value);
  }

  Optional<Text> raw(String name) {
    return Optional.ofNullable(values.get(name));
  }

  void declare(String name, Text value) {
    parameters.add(name);
    set(name, value);
  }

  Set<String> parameters() {
    return parameters;
  }

  Text valueOf(String name) {
    return fill("${" + name + "}");
  }

  Text fill(String text) {
    Filling filling = new Filling();
    String filled = filling.fill(text, 0);
    return new Text(filled, filling.origin, filling.variables, filling.unknown);
  }

  private final class Filling {
    final Set<String> variables = new TreeSet<>();
    final Set<String> unknown = new TreeSet<>();
    Origin origin = Origin.LITERAL;
    int lookUps;

    String fill(String text, int depth) {
      return Variables.replace(text, name -> valueOf(name, depth));
    }

    private Optional<String> valueOf(String name, int depth) {
      variables.add(name);
      Text value = values.get(name);
      if (value == null || depth == MAX_NESTING || ++lookUps > MAX_LOOK_UPS) {
        unknown.add(name);
        return Optional.empty();
      }
      origin = value.atMost(origin).origin;
      variables.addAll(value.variables);
      unknown.addAll(value.unknown);
      return Optional.of(value.isKnown() ? fill(value.text, depth + 1) : value.text);
    }
  }
}
