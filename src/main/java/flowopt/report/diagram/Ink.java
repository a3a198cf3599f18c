package flowopt.report.diagram;

/** The colours of a diagram, as 0xRRGGBB on a light and on a dark ground. */
public enum Ink {
  PAPER(0xffffff, 0x1e2126),
  TEXT(0x1c2127, 0xe6e9ed),
  FAINT(0x5f6b7a, 0x9aa5b1),
  STEP(0xe9edf2, 0x363c45),
  HOP(0x8fa3ba, 0x64788f),
  /** The share of the time. Orange beside blue, which the colour-blind can tell apart. */
  HEAT(0xffc58a, 0x8a4d12),
  BOTTLENECK(0xc2410c, 0xff9352),
  MOVED(0x0b62d6, 0x6cb2ff);

  private final int light;
  private final int dark;

  Ink(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  public int rgb(boolean onDark) {
    return onDark ? dark : light;
  }

  /** Red, green and blue, each from 0 to 255. */
  public int[] channels(boolean onDark) {
    int rgb = rgb(onDark);
    return new int[] {rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff};
  }
}
