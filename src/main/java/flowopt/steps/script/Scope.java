package flowopt.steps.script;

import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which variable a name means. A global's key in a {@link State} is its bare name. */
final class Scope {
  static final Scope GLOBAL = new Scope(null, Collections.emptySet(), 0);

  private final @Nullable Scope outer;
  private final Set<String> locals;
  private final int id;

  /** The id must differ from that of every other scope that is still in use. */
  Scope(@Nullable Scope outer, Set<String> locals, int id) {
    this.outer = outer;
    this.locals = locals;
    this.id = id;
  }

  String keyOf(String name) {
    if (locals.contains(name)) {
      return name + "@" + id;
    }
    return outer == null ? name : outer.keyOf(name);
  }

  boolean isGlobal(String name) {
    return keyOf(name).equals(name);
  }
}
