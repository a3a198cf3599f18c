package flowopt.ktr;

import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;

/** Writes an element: its own text wherever it is unchanged, its neighbours' style elsewhere. */
final class XmlPrinter {
  private static final String INDENT = "  ";

  private final StringBuilder out = new StringBuilder();
  private final CharsetEncoder encoder;

  private XmlPrinter(CharsetEncoder encoder) {
    this.encoder = encoder;
  }

  static String print(Element element) {
    return print(element, StandardCharsets.UTF_8.newEncoder(), "\n");
  }

  /** Characters of new values that the encoder lacks are written as character references. */
  static String print(Element element, CharsetEncoder encoder, String newline) {
    XmlPrinter printer = new XmlPrinter(encoder);
    printer.write(element, newline);
    return printer.out.toString();
  }

  /** The margin is the line break and indentation before the element; empty on a shared line. */
  private void write(Element element, String margin) {
    Span span = element.span;
    if (span != null && element.change == Element.Change.NONE) {
      out.append(span.text, span.start, span.end);
      return;
    }
    boolean hasTags = span != null && !span.isEmptyTag();
    if (span == null) {
      out.append('<').append(element.tag());
    } else {
      out.append(span.text.substring(span.start, span.startTagEnd).replaceFirst("\\s*/?>$", ""));
    }
    if (element.children().isEmpty() && element.text().isEmpty()) {
      out.append("/>");
      return;
    }
    out.append('>');
    if (element.children().isEmpty()) {
      writeEscaped(element.text());
    } else {
      writeChildren(element, margin);
      if (span != null && hasTags && span.tailStart > span.startTagEnd) {
        out.append(span.text, span.tailStart, span.end);
        return;
      }
      out.append(margin);
    }
    out.append("</").append(element.tag()).append('>');
  }

  private void writeChildren(Element parent, String margin) {
    String inner = margin.isEmpty() ? "" : margin + INDENT;
    for (Element child : parent.children()) {
      Span span = child.span;
      if (span == null) {
        out.append(inner);
        write(child, inner);
      } else if (child.change == Element.Change.REMOVED) {
        out.append(span.lead().replaceFirst("\\s+$", ""));
      } else {
        String lead = span.lead();
        inner = marginOf(lead);
        out.append(lead);
        write(child, inner);
      }
    }
  }

  private static String marginOf(String lead) {
    int lineBreak = Math.max(lead.lastIndexOf('\n'), lead.lastIndexOf('\r'));
    if (lineBreak < 0 || !lead.substring(lineBreak).trim().isEmpty()) {
      return "";
    }
    return lead.substring(lead.startsWith("\r\n", lineBreak - 1) ? lineBreak - 1 : lineBreak);
  }

  private void writeEscaped(String value) {
    for (int i = 0; i < value.length(); i += Character.charCount(value.codePointAt(i))) {
      int c = value.codePointAt(i);
      if (c == '&') {
        out.append("&amp;");
      } else if (c == '<') {
        out.append("&lt;");
      } else if (c == '>') {
        out.append("&gt;");
      } else if (c == '\r' || (c > '~' && !encoder.canEncode(new String(Character.toChars(c))))) {
        // A parser would turn a bare carriage return into a line feed.
        out.append("&#").append(c).append(';');
      } else {
        out.appendCodePoint(c);
      }
    }
  }
}
