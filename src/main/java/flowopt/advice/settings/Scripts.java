package flowopt.advice.settings;

import flowopt.ktr.Step;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of Modified JavaScript value. */
public final class Scripts {
  /**
   * The calls that get a plain value from the wrapper that compatibility mode puts around a field.
   */
  private static final Pattern UNWRAPPING =
      Pattern.compile("(?<![\\w.])(\\w+)\\.get(String|Integer|Number|BigNumber|Boolean)\\(\\s*\\)");

  private Scripts() {}

  public static boolean isInCompatibilityMode(Step step) {
    return step.is("ScriptValueMod") && step.xml().flagOrOn("compatible");
  }

  /** The first call such as {@code name.getString()}. */
  public static Optional<String> firstUnwrapping(Step step) {
    StringBuilder code = new StringBuilder(step.xml().text("script"));
    step.xml()
        .all("jsScripts/jsScript")
        .forEach(tab -> code.append('\n').append(tab.text("jsScript_script")));
    Matcher call = UNWRAPPING.matcher(code);
    return call.find() ? Optional.of(call.group()) : Optional.empty();
  }
}
