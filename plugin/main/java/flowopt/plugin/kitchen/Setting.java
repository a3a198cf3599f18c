package flowopt.plugin.kitchen;

import flowopt.ordering.Optimizers;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What the job entry stores. Each is text, so that each can hold a variable. */
enum Setting {
  LOCATION("file", "repository"),
  TRANSFORMATION,
  COSTS("measure", "recorded", "profile", "log", "estimate"),
  COSTS_FILE,
  OPTIMIZER(Optimizers.DEFAULT),
  CHECK("Y", "N"),
  RESULT,
  REPORT;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> choices;

  Setting(String... choices) {
    this.choices = Collections.unmodifiableList(Arrays.asList(choices));
  }

  /** Its name in a job's XML and in a repository. */
  String tag() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Empty if any text will do. */
  List<String> choices() {
    return this == OPTIMIZER ? Optimizers.names() : choices;
  }

  String fallback() {
    return choices.isEmpty() ? "" : choices.get(0);
  }

  String label() {
    return Messages.get("Label." + tag());
  }
}
