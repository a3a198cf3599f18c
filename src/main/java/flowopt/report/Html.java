package flowopt.report;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes markup in which every text and attribute value is escaped, so names stay text. */
public final class Html {
  private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

  private final StringBuilder out = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /** A report up to its title. It loads nothing and runs no script. */
  public static Html page(String name, String source) {
    Html html = new Html();
    html.markup("<!DOCTYPE html>\n").open("html", "lang", "en").open("head");
    html.alone("meta", "charset", "utf-8");
    html.alone("meta", "http-equiv", "Content-Security-Policy", "content", POLICY);
    html.alone("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    html.element("title", name + " – flowopt report");
    html.open("style").markup(style()).close().close().open("body").open("main");
    html.element("h1", name).element("p", "flowopt report on " + source, "class", "faint");
    return html;
  }

  /** Ends a {@link #page}. */
  public byte[] toPage() {
    return close().close().close().toString().getBytes(StandardCharsets.UTF_8);
  }

  /** The box that a page starts with. */
  public Html answer(List<String> lines) {
    open("div", "class", "answer").element("strong", lines.get(0));
    lines.subList(1, lines.size()).forEach(line -> element("p", line));
    return close();
  }

  private static String style() {
    InputStream css = Objects.requireNonNull(Html.class.getResourceAsStream("report.css"));
    try (BufferedReader in =
        new BufferedReader(new InputStreamReader(css, StandardCharsets.UTF_8))) {
      return SvgPen.palette(false)
          + "\n@media screen and (prefers-color-scheme: dark){"
          + SvgPen.palette(true)
          + "}\n"
          + in.lines().collect(Collectors.joining("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Attributes are names and values in turn. */
  public Html open(String tag, Object... attributes) {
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

  public Html close() {
    out.append("</").append(open.pop()).append(">\n");
    return this;
  }

  public Html element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close();
  }

  public Html list(Collection<?> items) {
    open("ul");
    items.forEach(item -> element("li", item.toString()));
    return close();
  }

  public Html text(String text) {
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
