package flowopt.rewrite.tune;

import flowopt.ktr.Element;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a group starts in any text that matches, if delimiters alone decide that. In {@code (\w+)
 * (\S+).*} the second group starts behind the first space, since the first group holds none.
 */
final class GroupPlace {
  private static final String CLASS = "\\\\[wdsWDS]|\\.|\\[\\^?+(?:[^\\\\\\[\\]]|\\\\[^Qc])++]";
  private static final String NOT_REPEATED = "(?![?*+{])";

  /** Characters of one class, bare or as a whole group. */
  private static final Pattern RUN =
      Pattern.compile(
          "(?<open>\\((?:\\?:)?)?+(?<class>"
              + CLASS
              + ")(?<times>[+*])(?<close>\\))?+"
              + NOT_REPEATED);

  /** Without the signs that start one of Kettle's variables. */
  private static final Pattern LITERAL =
      Pattern.compile("(?:[\\w !\"#&',/:;<=>@`~-]|\\\\[ -/:-@\\[-^`{-~&&[^$%]])" + NOT_REPEATED);

  /** What can look at the text before the place where it stands. */
  private static final Pattern LOOKS_BACK = Pattern.compile("\\\\[1-9kbBAG]|\\(\\?[^:]");

  private final String text;
  private final String start;
  private final String members;
  private final int shortest;
  private final Pattern rest;

  private GroupPlace(String text, String start, Matcher run, String rest) {
    this.text = text;
    this.start = start;
    members = run.group("class");
    shortest = run.group("times").equals("+") ? 1 : 0;
    this.rest = Pattern.compile(rest);
  }

  /** For a Regex evaluation, the number of one of its groups, and the Java name of its text. */
  static Optional<GroupPlace> of(Element step, int group, String text) {
    String script = step.text("script");
    if (CaptureGroups.groups(script) < group
        || Stream.of("usevar", "canoneq", "caseinsensitive", "comment", "dotall", "unix")
            .anyMatch(step::flag)) {
      return Optional.empty();
    }
    Matcher run = RUN.matcher(script);
    Matcher literal = LITERAL.matcher(script);
    String start = "0";
    int groups = 0;
    for (int at = script.startsWith("^") ? 1 : 0; ; at = literal.end()) {
      boolean isRun =
          run.region(at, script.length()).lookingAt()
              && (run.group("open") == null) == (run.group("close") == null);
      groups += isRun && "(".equals(run.group("open")) ? 1 : 0;
      if (groups == group) {
        String rest = script.substring(run.end());
        return standsAlone(rest)
            ? Optional.of(new GroupPlace(text, start, run, rest))
            : Optional.empty();
      }
      if (!literal.region(isRun ? run.end() : at, script.length()).lookingAt()) {
        return Optional.empty();
      }
      String delimiter = script.substring(literal.end() - 1, literal.end());
      if (isRun && delimiter.matches(run.group("class"))) {
        return Optional.empty();
      }
      String quoted = "\"" + delimiter.replaceAll("[\"\\\\]", "\\\\$0") + "\"";
      start = (isRun ? text + ".indexOf(" + quoted + ", " + start + ")" : start) + " + 1";
    }
  }

  /** A bar outside any bracket offers a way to match without the group. */
  private static boolean standsAlone(String rest) {
    for (int bar = rest.indexOf('|'); bar >= 0; bar = rest.indexOf('|', bar + 1)) {
      if (CaptureGroups.groups(rest.substring(0, bar)) >= 0) {
        return false;
      }
    }
    return !LOOKS_BACK.matcher(rest).find() && CaptureGroups.groups(rest) >= 0;
  }

  /**
   * Java code that says, of text that matches, whether the group starts so. Empty if the group
   * could end within the prefix.
   */
  Optional<String> startsWith(String prefix) {
    boolean whole = prefix.matches("(?:" + members + ")+");
    for (int end = shortest; whole && end < prefix.length(); end++) {
      Matcher after = rest.matcher(prefix.substring(end));
      whole = !after.matches() && !after.hitEnd();
    }
    return whole
        ? Optional.of(text + ".startsWith(\"" + prefix + "\", " + start + ")")
        : Optional.empty();
  }
}
