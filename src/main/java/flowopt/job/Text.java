package flowopt.job;

import java.util.Collections;
import java.util.Set;

/**
 * A text with its variables filled in as far as they are known, and how sure that is. Immutable.
 */
public final class Text {
  /** Where values came from, the surest first. A text is as sure as its least sure variable. */
  public enum Origin {
    /** No variable, or only those that Kettle sets from a file's place. */
    LITERAL,
    /** The user's {@code --param}. */
    GIVEN,
    /** The job's own settings, or kettle.properties. */
    SETTINGS,
    /** A parameter's default, which any run can override. */
    DEFAULT,
    /** A row, a step or a script. */
    RUN_TIME
  }

  /** A variable that has no known value is still written as a reference. */
  public final String text;

  final Origin origin;

  /** Every variable that went into it, also through other variables. */
  final Set<String> variables;

  /** Those of them that have no known value. */
  final Set<String> unknown;

  Text(String text, Origin origin, Set<String> variables, Set<String> unknown) {
    this.text = text;
    this.origin = origin;
    this.variables = variables;
    this.unknown = unknown;
  }

  static Text of(String text, Origin origin) {
    return new Text(text, origin, Collections.emptySet(), Collections.emptySet());
  }

  /** The value of a variable that only a run can tell. */
  static Text setAtRunTime(String name) {
    Set<String> own = Collections.singleton(name);
    return new Text("${" + name + "}", Origin.RUN_TIME, own, own);
  }

  /** As the value of a variable that the job's settings give. */
  Text asSetting() {
    return origin == Origin.LITERAL ? atMost(Origin.SETTINGS) : this;
  }

  Text atMost(Origin sure) {
    return sure.compareTo(origin) > 0 ? new Text(text, sure, variables, unknown) : this;
  }

  public boolean isKnown() {
    return unknown.isEmpty();
  }
}
