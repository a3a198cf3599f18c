package flowopt.analysis;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a plan must not do, so that one change that the user has switched off stays out of it. */
public final class Veto {
  final Set<String> acts;
  private final String change;

  /** The acts come from {@link Vetoes}, and the change is in words for the user. */
  public Veto(Collection<String> acts, String change) {
    this.acts = Collections.unmodifiableSet(new TreeSet<>(acts));
    this.change = change;
  }

  public String change() {
    return change;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Veto && acts.equals(((Veto) other).acts);
  }

  @Override
  public int hashCode() {
    return acts.hashCode();
  }
}
