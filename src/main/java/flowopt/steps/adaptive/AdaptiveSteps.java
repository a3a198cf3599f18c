package flowopt.steps.adaptive;

import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, and the version of the XML in which both are stored. */
public final class AdaptiveSteps {
  public static final String VERSION_TAG = "format_version";
  public static final String VERSION = "1";

  private AdaptiveSteps() {}

  public static @Nullable StepType find(String id) {
    if (id.equalsIgnoreCase(AdaptiveFilter.TYPE)) {
      return new AdaptiveFilter();
    }
    return id.equalsIgnoreCase(AdaptiveJoin.TYPE) ? new AdaptiveJoin() : null;
  }

  static void requireKnownVersion(Declaration step) {
    String version = step.xml().text(VERSION_TAG);
    if (!version.isEmpty() && !version.equals(VERSION)) {
      step.notUnderstood("a newer flowopt saved it");
    }
  }
}
