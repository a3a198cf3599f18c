package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;

/** A tag in a step's settings that names another step. */
public final class Link {
  /** Why the other step is named. */
  public enum Role {
    /** An input that is read to its end before any main row. */
    INFO,
    /** An input of a join or merge, which the step waits on in its own time. */
    INPUT,
    /** An output that gets some of the rows. */
    TARGET,
    /** A step whose progress or counters are watched, with or without a hop. */
    WATCHED
  }

  private final Role role;
  private final Element tag;

  Link(Role role, Element tag) {
    this.role = role;
    this.tag = tag;
  }

  public Role role() {
    return role;
  }

  public Element tag() {
    return tag;
  }

  public String stepKey() {
    return Names.key(tag.text());
  }
}
