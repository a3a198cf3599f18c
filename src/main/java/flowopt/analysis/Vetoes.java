package flowopt.analysis;

import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The changes that the user has switched off. A veto only takes choices from the planner, and is
 * never stored. It names the user's own steps, and holds for all that a plan makes from them.
 * Immutable.
 */
public final class Vetoes {
  /** Completes "The step cannot do that:". */
  public static final String REASON = "you switched that change off";

  static final Vetoes NONE = new Vetoes(Collections.emptyList(), Collections.emptyMap());

  private final List<Veto> all;

  /** By the key of a new step, that of the user's step from which it comes. */
  private final Map<String, String> origins;

  private Vetoes(List<Veto> all, Map<String, String> origins) {
    this.all = all;
    this.origins = origins;
  }

  /** In the order in which they were added. */
  public List<Veto> all() {
    return Collections.unmodifiableList(all);
  }

  Vetoes with(Veto veto, boolean holds) {
    List<Veto> changed = new ArrayList<>(all);
    changed.remove(veto);
    if (holds) {
      changed.add(veto);
    }
    return new Vetoes(changed, origins);
  }

  Vetoes inherit(String heir, String origin) {
    Map<String, String> more = new HashMap<>(origins);
    more.put(Names.key(heir), originOf(Names.key(origin)));
    return new Vetoes(all, more);
  }

  /** The act of letting the second step run before the first. */
  public String swap(Step first, Step second) {
    return "swap\0" + originOf(first.key()) + "\0" + originOf(second.key());
  }

  /** The act of splitting a filter, or of reordering its terms. */
  public String split(Step filter) {
    return "split\0" + originOf(filter.key());
  }

  /** Any other act, by the words with which its rule would refuse it. */
  public String rewrite(Step step, String wish) {
    return "rewrite\0" + originOf(step.key()) + "\0" + wish;
  }

  public boolean forbid(String act) {
    return all.stream().anyMatch(veto -> veto.acts.contains(act));
  }

  /** Asked of every pair of steps in a chain, so it costs nothing while there is no veto. */
  public boolean keepInOrder(Step first, Step second) {
    return !all.isEmpty() && forbid(swap(first, second));
  }

  private String originOf(String key) {
    return origins.getOrDefault(key, key);
  }
}
