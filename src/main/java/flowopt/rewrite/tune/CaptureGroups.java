package flowopt.rewrite.tune;

import flowopt.ktr.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** How a Regex evaluation does without one of its fields. */
final class CaptureGroups {
  /** It names a group by a number that would shift. */
  private static final Pattern BACK_REFERENCE = Pattern.compile("\\\\[1-9k]");

  private CaptureGroups() {}

  /**
   * An edit for the flag and for each group, which then no longer captures. Each leaves those
   * before it in the list valid.
   */
  static List<UnaryOperator<Element>> omissions(Element step) {
    String script = step.text("script");
    List<Element> fields = step.all("fields/field");
    List<Integer> openings = openings(script);
    List<UnaryOperator<Element>> edits = new ArrayList<>();
    if (!step.flag("allowcapturegroups")
        || step.flag("usevar")
        || step.flag("comment")
        || step.flag("canoneq")
        || BACK_REFERENCE.matcher(script).find()
        || openings.size() != fields.size()
        || groups(script) != fields.size()) {
      return edits;
    }
    edits.add(xml -> xml.with("resultfieldname", ""));
    for (int i = 0; i < fields.size(); i++) {
      Element field = fields.get(i);
      int opening = openings.get(i);
      edits.add(xml -> xml.remove(field).with("script", uncaptured(xml.text("script"), opening)));
    }
    return edits;
  }

  /** Java's own parser tells a group's bracket from one that is escaped, quoted or in a class. */
  private static List<Integer> openings(String script) {
    List<Integer> found = new ArrayList<>();
    int all = groups(script);
    for (int at = script.indexOf('('); at >= 0 && all > 0; at = script.indexOf('(', at + 1)) {
      if (groups(uncaptured(script, at)) == all - 1) {
        found.add(at);
      }
    }
    return found;
  }

  private static String uncaptured(String script, int opening) {
    return script.substring(0, opening + 1) + "?:" + script.substring(opening + 1);
  }

  /** Negative if the expression is not valid. */
  private static int groups(String script) {
    try {
      return Pattern.compile(script).matcher("").groupCount();
    } catch (PatternSyntaxException e) {
      return -1;
    }
  }
}
