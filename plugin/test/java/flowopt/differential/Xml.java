package flowopt.differential;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes settings as text, so that generated flows owe nothing to the code under test. */
public final class Xml {
  private Xml() {}

  /** Leaves, from tags and values in turn. A Boolean becomes Y or N. */
  public static String tags(Object... tagsAndValues) {
    StringBuilder xml = new StringBuilder();
    for (int i = 0; i < tagsAndValues.length; i += 2) {
      Object value = tagsAndValues[i + 1];
      String text = value instanceof Boolean on ? (on ? "Y" : "N") : value.toString();
      xml.append(in((String) tagsAndValues[i], text.replace("&", "&amp;").replace("<", "&lt;")));
    }
    return xml.toString();
  }

  /** The content inside the nested tags of a path, such as {@code "fields/field"}. */
  public static String in(String path, String content) {
    int slash = path.indexOf('/');
    String tag = slash < 0 ? path : path.substring(0, slash);
    String inner = slash < 0 ? content : in(path.substring(slash + 1), content);
    return "<" + tag + ">" + inner + "</" + tag + ">";
  }

  public static <T> String each(List<T> items, String tag, Function<T, String> content) {
    return items.stream().map(item -> in(tag, content.apply(item))).collect(Collectors.joining());
  }

  /** The usual list of fields. */
  public static <T> String fields(List<T> items, Function<T, String> content) {
    return in("fields", each(items, "field", content));
  }

  /** The usual list of fields, with one entry. */
  public static String field(Object... tagsAndValues) {
    return in("fields/field", tags(tagsAndValues));
  }
}
