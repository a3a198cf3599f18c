package flowopt.report.diagram;

/** What a diagram is drawn with: SVG or an SWT canvas. */
public interface Pen extends Stamp {
  /** The height of a letter, which {@link Labels} assumes when it breaks lines. */
  int FONT_SIZE = 11;

  /** Names the shapes that follow, for a surface that can show that on its own. */
  default void describe(String text) {}

  void line(int x1, int y1, int x2, int y2, int width, boolean dashed, Ink ink);

  /** Fills a polygon, given as x and y in turn. */
  void polygon(int[] corners, Ink ink);
}
