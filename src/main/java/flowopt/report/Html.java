package flowopt.report;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/** Writes markup in which every text and attribute value is escaped, so names stay text. */
final class Html {
  private final StringBuilder out = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /** Attributes are names and values in turn. */
  Html open(String tag, Object... attributes) {
    alone(tag, attributes);
    open.push(tag);
    return this;
  }

  /** An element that has no end tag. */
  Html alone(String tag, Object... attributes) {
    out.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      out.append(' ').append(attributes[i]).append("=\"");
      text(attributes[i + 1].toString());
      out.append('"');
    }
    out.append('>');
    return this;
  }

  Html close() {
    out.append("</").append(open.pop()).append(">\n");
    return this;
  }

  Html element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close();
  }

  Html list(Collection<?> items) {
    open("ul");
    items.forEach(item -> element("li", item.toString()));
    return close();
  }

  Html text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ("<>&\"".indexOf(c) >= 0) {
        out.append("&#").append((int) c).append(';');
      } else {
        out.append(c);
      }
    }
    return this;
  }

  /** For flowopt's own constants only. */
  Html markup(String trusted) {
    out.append(trusted);
    return this;
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
