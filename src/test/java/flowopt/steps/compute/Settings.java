package flowopt.steps.compute;

import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape;

/** Short ways to write a step's settings and to look at its facts. */
public final class Settings {
  private Settings() {}

  /** {@code "a=1, b=2"} as {@code <a>1</a><b>2</b>}. */
  public static String tags(String pairs) {
    StringBuilder xml = new StringBuilder();
    for (String pair : pairs.isEmpty() ? new String[0] : pairs.split(", ")) {
      String[] parts = pair.split("=", 2);
      String value = parts[1].replace("&", "&amp;").replace("<", "&lt;");
      xml.append("<%s>%s</%1$s>".formatted(parts[0], value));
    }
    return xml.toString();
  }

  /** One element with the given tag for each list of pairs. */
  public static String each(String tag, String... entries) {
    StringBuilder xml = new StringBuilder();
    for (String entry : entries) {
      xml.append("<%s>%s</%1$s>".formatted(tag, tags(entry)));
    }
    return xml.toString();
  }

  public static String fields(String... entries) {
    return "<fields>" + each("field", entries) + "</fields>";
  }

  public static Shape shapeOf(StepFacts facts, String name) {
    return facts.output().find(name).orElseThrow().shape();
  }
}
