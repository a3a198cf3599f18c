package flowopt.ui.widgets;

import flowopt.report.diagram.Ink;
import flowopt.report.diagram.Pen;
import java.util.EnumMap;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;

/** Every colour and font that the dialog makes, suited to the theme and freed with the window. */
public final class Palette {
  static final double POINTS_AN_INCH = 72;

  public final Font headline;
  final Font bold;
  public final Font diagram;

  private final Display display;
  private final boolean dark;
  private final Map<Ink, Color> colors = new EnumMap<>(Ink.class);

  public Palette(Shell shell) {
    display = shell.getDisplay();
    dark = ground().getRGB().getHSB()[2] < 0.5;
    FontData system = display.getSystemFont().getFontData()[0];
    headline = new Font(display, system.getName(), system.getHeight() + 2, SWT.BOLD);
    bold = new Font(display, system.getName(), system.getHeight(), SWT.BOLD);
    int points = (int) Math.round(Pen.FONT_SIZE * POINTS_AN_INCH / display.getDPI().y);
    diagram = new Font(display, system.getName(), points, SWT.NORMAL);
    shell.addListener(
        SWT.Dispose,
        event -> {
          headline.dispose();
          bold.dispose();
          diagram.dispose();
          colors.values().forEach(Color::dispose);
        });
  }

  private Color ground() {
    return display.getSystemColor(SWT.COLOR_LIST_BACKGROUND);
  }

  public Color of(Ink ink) {
    int[] rgb = ink.channels(dark);
    return ink == Ink.PAPER
        ? ground()
        : colors.computeIfAbsent(ink, key -> new Color(display, rgb[0], rgb[1], rgb[2]));
  }
}
