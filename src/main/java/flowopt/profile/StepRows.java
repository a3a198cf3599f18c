package flowopt.profile;

import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The rows that pass one step in a full-size run. */
public final class StepRows {
  private final double in;
  private final double written;
  private final Map<String, Double> out;
  private final List<String> outlets;
  private final Basis basis;

  /** Outlets are the steps that the step's own settings named, such as a filter's true target. */
  public StepRows(
      double in, double written, Map<String, Double> out, List<String> outlets, Basis basis) {
    this.in = in;
    this.written = written;
    this.out = Collections.unmodifiableMap(new LinkedHashMap<>(out));
    this.outlets = Collections.unmodifiableList(new ArrayList<>(outlets));
    this.basis = basis;
  }

  /** Main rows read: both sides of a join, no lookup rows, and 0 for a source. */
  public double in() {
    return in;
  }

  /** Rows written to any output but the error hop, each counted once. */
  public double written() {
    return written;
  }

  /** Rows per next step, by the names that the profiled flow had. */
  public Map<String, Double> out() {
    return out;
  }

  /**
   * Rows on the hop between two steps of a flow that may have been rewired since: a filter's true
   * target gets what the true target got then. Empty for an output that the profile did not see.
   */
  public OptionalDouble onHop(Step from, Step to) {
    List<String> now = Settings.outlets(from);
    for (int i = 0; i < Math.min(now.size(), outlets.size()); i++) {
      if (now.get(i).equalsIgnoreCase(to.name()) && !outlets.get(i).isEmpty()) {
        return to(outlets.get(i));
      }
    }
    boolean routed = out.keySet().stream().anyMatch(outlets::contains);
    return !routed && out.size() == 1
        ? OptionalDouble.of(out.values().iterator().next())
        : to(to.name());
  }

  private OptionalDouble to(String name) {
    return out.entrySet().stream()
        .filter(hop -> hop.getKey().equalsIgnoreCase(name))
        .mapToDouble(Map.Entry::getValue)
        .findFirst();
  }

  List<String> outlets() {
    return outlets;
  }

  public Basis basis() {
    return basis;
  }
}
