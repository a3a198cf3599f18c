package flowopt.report;

import flowopt.report.diagram.Diagram;
import flowopt.report.diagram.Ink;
import flowopt.report.diagram.Pen;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Draws a diagram as inline SVG, in the colours of the page's theme. */
final class SvgPen implements Pen {
  /** Below this the names are unreadable, so a wider diagram scrolls instead. */
  private static final double SMALLEST_SCALE = 0.72;

  private final Html html;
  private boolean inGroup;

  private SvgPen(Html html) {
    this.html = html;
  }

  static void draw(Diagram diagram, String name, Html html) {
    String size =
        "max-width:"
            + diagram.width()
            + "px;min-width:"
            + Math.round(diagram.width() * SMALLEST_SCALE)
            + "px;font-size:"
            + FONT_SIZE
            + "px";
    String frame = "0 0 " + diagram.width() + " " + diagram.height();
    html.open("svg", "viewBox", frame, "style", size, "role", "img", "aria-label", name);
    SvgPen pen = new SvgPen(html);
    diagram.draw(pen);
    pen.endGroup();
    html.close();
  }

  /** The style rules that give each ink its variable and its class. */
  static String palette(boolean onDark) {
    StringBuilder css = new StringBuilder(":root{");
    for (Ink ink : Ink.values()) {
      css.append(String.format(Locale.ROOT, "--%s:#%06x;", name(ink), ink.rgb(onDark)));
    }
    css.append('}');
    for (Ink ink : Ink.values()) {
      css.append(String.format(Locale.ROOT, "svg .%1$s{color:var(--%1$s)}", name(ink)));
    }
    return css.toString();
  }

  private static String name(Ink ink) {
    return ink.name().toLowerCase(Locale.ROOT);
  }

  private void endGroup() {
    if (inGroup) {
      html.close();
    }
  }

  @Override
  public void describe(String text) {
    endGroup();
    html.open("g").element("title", text);
    inGroup = true;
  }

  @Override
  public void line(int x1, int y1, int x2, int y2, int width, boolean dashed, Ink ink) {
    String path = "M" + x1 + " " + y1 + "L" + x2 + " " + y2;
    String classes = name(ink) + (dashed ? " side" : "");
    html.element("path", "", "class", classes, "d", path, "stroke-width", width);
  }

  @Override
  public void polygon(int[] corners, Ink ink) {
    String points =
        Arrays.stream(corners).mapToObj(Integer::toString).collect(Collectors.joining(" "));
    html.element("polygon", "", "class", name(ink), "points", points);
  }

  @Override
  public void box(int x, int y, int width, int height, Ink ink) {
    html.element(
        "rect", "", "class", name(ink), "x", x, "y", y, "width", width, "height", height, "rx", 4);
  }

  @Override
  public void text(String text, int x, int y, Ink ink) {
    html.element("text", text, "class", name(ink), "x", x, "y", y);
  }
}
