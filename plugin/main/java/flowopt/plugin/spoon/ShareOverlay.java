package flowopt.plugin.spoon;

import flowopt.report.diagram.Ink;
import flowopt.report.diagram.Stamp;
import org.pentaho.di.core.Props;
import org.pentaho.di.core.extension.ExtensionPoint;
import org.pentaho.di.core.extension.ExtensionPointInterface;
import org.pentaho.di.core.gui.GCInterface;
import org.pentaho.di.core.gui.Point;
import org.pentaho.di.core.gui.PrimitiveGCInterface.EFont;
import org.pentaho.di.core.logging.LogChannelInterface;
import org.pentaho.di.trans.TransPainterExtension;

/** Draws each step's share of the time above its icon, once the flow has been profiled. */
@ExtensionPoint(
    id = "FlowoptShareOverlay",
    extensionPointId = "TransPainterStep",
    description = "Shows each step's share of the time")
public final class ShareOverlay implements ExtensionPointInterface {
  /** Kept with Spoon's own preferences. */
  private static final String SWITCH = "FlowoptShowShares";

  private static final int WIDTH = 40;
  private static final int HEIGHT = 17;
  private static final int CORNER = 6;
  private static final int ABOVE_ICON = 4;

  static boolean isOn() {
    return Props.isInitialized() && Props.getInstance().getCustomParameter(SWITCH, "Y").equals("Y");
  }

  static void setOn(boolean on) {
    Props.getInstance().setCustomParameter(SWITCH, on ? "Y" : "N");
  }

  @Override
  public void callExtensionPoint(LogChannelInterface log, Object event) {
    TransPainterExtension at = (TransPainterExtension) event;
    if (at.shadow || !isOn()) {
      return;
    }
    int x = at.x1 + (at.iconsize - WIDTH) / 2;
    int y = Math.max(0, at.y1 - HEIGHT - ABOVE_ICON);
    Memory.of(at.transMeta)
        .diagram(at.transMeta)
        .flatMap(diagram -> diagram.find(at.stepMeta.getName()))
        .filter(node -> node.cost.isMeasured)
        .ifPresent(node -> node.cost.drawShare(new CanvasPen(at.gc), x, y, WIDTH, HEIGHT));
  }

  /** A gauge is opaque, so the light inks suit a canvas of any colour. */
  private static final class CanvasPen implements Stamp {
    private final GCInterface gc;

    CanvasPen(GCInterface gc) {
      this.gc = gc;
    }

    @Override
    public void box(int x, int y, int width, int height, Ink ink) {
      int[] rgb = ink.channels(false);
      gc.setBackground(rgb[0], rgb[1], rgb[2]);
      gc.fillRoundRectangle(x, y, width, height, Math.min(CORNER, width), CORNER);
    }

    @Override
    public void text(String text, int x, int y, Ink ink) {
      int[] rgb = ink.channels(false);
      gc.setForeground(rgb[0], rgb[1], rgb[2]);
      gc.setFont(EFont.SMALL);
      Point size = gc.textExtent(text);
      gc.drawText(text, x - size.x / 2, y - size.y / 2, true);
      gc.setFont(EFont.GRAPH);
    }
  }
}
