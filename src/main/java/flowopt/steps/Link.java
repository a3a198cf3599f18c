package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;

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

  /** The outcome for the rows that pass a condition. */
  public static final String PASSED = "passed";

  public static final String FAILED = "failed";

  final Element tag;
  private final Role role;
  private final String outcome;

  Link(Role role, Element tag, String outcome) {
    this.role = role;
    this.tag = tag;
    this.outcome = outcome;
  }

  public Role role() {
    return role;
  }

  public String stepKey() {
    return Names.key(tag.text());
  }

  /** Which of a step's rows a target gets. */
  public String outcome() {
    return outcome;
  }

  /** The step that has this link, or an edited copy of it, naming another step instead. */
  public Step pointed(Step owner, Step other) {
    return new Step(owner.xml().replace(tag, tag.withText(other.name())));
  }
}
