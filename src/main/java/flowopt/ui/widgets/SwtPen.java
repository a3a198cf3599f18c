package flowopt.ui.widgets;

import flowopt.report.diagram.Ink;
import flowopt.report.diagram.Pen;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.LineAttributes;
import org.eclipse.swt.graphics.Point;

/** Draws a diagram on an SWT surface. */
final class SwtPen implements Pen {
  private static final int CORNER = 8;

  private final GC gc;
  private final Palette palette;

  SwtPen(GC gc, Palette palette) {
    this.gc = gc;
    this.palette = palette;
    gc.setAntialias(SWT.ON);
    gc.setFont(palette.diagram);
  }

  @Override
  public void line(int x1, int y1, int x2, int y2, int width, boolean dashed, Ink ink) {
    LineAttributes stroke = new LineAttributes(width);
    if (dashed) {
      stroke.style = SWT.LINE_CUSTOM;
      stroke.dash = new float[] {5, 4};
    }
    gc.setLineAttributes(stroke);
    gc.setForeground(palette.of(ink));
    gc.drawLine(x1, y1, x2, y2);
  }

  @Override
  public void polygon(int[] corners, Ink ink) {
    gc.setBackground(palette.of(ink));
    gc.fillPolygon(corners);
  }

  @Override
  public void box(int x, int y, int width, int height, Ink ink) {
    gc.setBackground(palette.of(ink));
    gc.fillRoundRectangle(x, y, width, height, Math.min(CORNER, width), CORNER);
  }

  @Override
  public void text(String text, int x, int y, Ink ink) {
    Point size = gc.stringExtent(text);
    gc.setForeground(palette.of(ink));
    gc.drawString(text, x - size.x / 2, y - size.y / 2, true);
  }
}
