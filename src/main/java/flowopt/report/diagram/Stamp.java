package flowopt.report.diagram;

/** What a step's gauge is drawn with: any {@link Pen}, or Spoon's canvas. Units are its pixels. */
public interface Stamp {
  /** Fills a rectangle with rounded corners. */
  void box(int x, int y, int width, int height, Ink ink);

  /** One line of text, centred on the point. */
  void text(String text, int x, int y, Ink ink);
}
