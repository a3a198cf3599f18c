package flowopt.job;

import flowopt.ktr.Element;
import flowopt.ktr.Variables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the variables that entries and steps use, and those that they set as they run. */
final class Mentions {
  /**
   * Other text between the marks is a pattern of SQL's LIKE, or a group of a regular expression.
   */
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_.-]*");

  private static final Pattern SET_BY_SCRIPT =
      Pattern.compile("setVariable\\s*\\(\\s*[\"']([^\"']+)[\"']");

  private Mentions() {}

  /** In these entries or steps of the file, and in the connections that they name. */
  static Set<String> in(Element file, List<Element> parts) {
    Set<String> texts = new HashSet<>();
    // A shell has variables of its own, which it writes as Kettle does.
    parts.forEach(
        part -> addTexts(part.text("type").equals("SHELL") ? part.at("filename") : part, texts));
    for (Element connection : file.all("connection")) {
      if (texts.contains(connection.text("name"))) {
        addTexts(connection, texts);
      }
    }
    Set<String> names = new TreeSet<>();
    texts.forEach(text -> names.addAll(Variables.namedIn(text)));
    names.removeIf(name -> !NAME.matcher(name).matches());
    return names;
  }

  /** Those that a step or an entry sets to a value that only a run can tell. */
  static Set<String> setBy(Element part) {
    Set<String> names = new TreeSet<>();
    if (part.text("type").equals("SetVariable")) {
      part.all("fields/field").forEach(field -> names.add(field.text("variable_name")));
    }
    Set<String> texts = new HashSet<>();
    addTexts(part, texts);
    for (String text : texts) {
      for (Matcher call = SET_BY_SCRIPT.matcher(text); call.find(); ) {
        names.add(call.group(1));
      }
    }
    return names;
  }

  private static void addTexts(Element xml, Set<String> texts) {
    if (!xml.is("description")) {
      texts.add(xml.text());
      xml.children().forEach(child -> addTexts(child, texts));
    }
  }
}
