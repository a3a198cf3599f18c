package flowopt.ui.widgets;

import flowopt.report.diagram.Diagram;
import flowopt.report.diagram.Ink;
import flowopt.ui.Messages;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Transform;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ScrollBar;
import org.jspecify.annotations.Nullable;

/** A diagram that scrolls and zooms, by mouse or by keys, together with its twin. */
public final class DiagramView {
  /** Fitting stops where names would be unreadable; only the user zooms further out. */
  private static final double SMALLEST_FIT = 0.75;

  private static final double LARGEST_FIT = 1.2;
  private static final double MIN_ZOOM = 0.1;
  private static final double MAX_ZOOM = 4;
  private static final double ZOOM_STEP = 1.25;
  private static final int SCROLL_STEP = 48;

  private final Canvas canvas;
  private final Palette palette;
  private @Nullable Diagram diagram;
  private @Nullable DiagramView twin;

  /** Relative to the size that fits. */
  private double zoom = 1;

  public DiagramView(Composite parent, String key, Palette palette) {
    this.palette = palette;
    int style = SWT.BORDER | SWT.H_SCROLL | SWT.V_SCROLL | SWT.DOUBLE_BUFFERED;
    canvas = Controls.named(Controls.filling(new Canvas(parent, style)), key);
    canvas.setBackground(palette.of(Ink.PAPER));
    canvas.addListener(SWT.Paint, this::paint);
    canvas.addListener(SWT.Resize, event -> fitBars());
    canvas.addListener(SWT.KeyDown, this::press);
    canvas.addListener(SWT.MouseWheel, this::wheel);
    canvas.addListener(SWT.MouseMove, this::point);
    canvas.addListener(SWT.MouseDown, event -> canvas.setFocus());
    canvas.addListener(SWT.FocusIn, event -> canvas.redraw());
    canvas.addListener(SWT.FocusOut, event -> canvas.redraw());
    // A canvas that listens to keys would otherwise keep Tab, Escape and the mnemonics.
    canvas.addListener(
        SWT.Traverse,
        event ->
            event.doit =
                event.detail != SWT.TRAVERSE_RETURN
                    && event.detail != SWT.TRAVERSE_ARROW_NEXT
                    && event.detail != SWT.TRAVERSE_ARROW_PREVIOUS);
    canvas.getHorizontalBar().addListener(SWT.Selection, event -> moved());
    canvas.getVerticalBar().addListener(SWT.Selection, event -> moved());
  }

  /** The action is for a double click, and for Enter. */
  public void onOpen(Runnable action) {
    canvas.addListener(SWT.MouseDoubleClick, event -> action.run());
    canvas.addListener(
        SWT.KeyDown,
        event -> {
          if (event.character == SWT.CR) {
            action.run();
          }
        });
  }

  public void pairWith(DiagramView other) {
    twin = other;
    other.twin = this;
  }

  public void show(Diagram next) {
    if (!next.equals(diagram)) {
      diagram = next;
      fitBars();
    }
  }

  private double scale() {
    Rectangle area = canvas.getClientArea();
    double fit =
        diagram == null
            ? 1
            : Math.min(
                (area.width - 2.0) / Math.max(1, diagram.width()),
                (area.height - 2.0) / Math.max(1, diagram.height()));
    return zoom * Math.max(SMALLEST_FIT, Math.min(LARGEST_FIT, fit));
  }

  private void fitBars() {
    if (diagram != null) {
      Rectangle area = canvas.getClientArea();
      fit(canvas.getHorizontalBar(), (int) (diagram.width() * scale()), area.width);
      fit(canvas.getVerticalBar(), (int) (diagram.height() * scale()), area.height);
    }
    canvas.redraw();
  }

  private static void fit(ScrollBar bar, int content, int window) {
    int page = Math.max(1, window);
    int end = Math.max(content, page);
    bar.setValues(Math.min(bar.getSelection(), end - page), 0, end, page, SCROLL_STEP, page);
  }

  /** Where the diagram starts: centred if it fits, else as scrolled. */
  private double start(ScrollBar bar, int size, int window) {
    return Math.max(0, (window - size * scale()) / 2) - bar.getSelection();
  }

  private double left(Diagram shown) {
    return start(canvas.getHorizontalBar(), shown.width(), canvas.getClientArea().width);
  }

  private double top(Diagram shown) {
    return start(canvas.getVerticalBar(), shown.height(), canvas.getClientArea().height);
  }

  private void paint(Event event) {
    if (diagram != null) {
      Transform transform = new Transform(canvas.getDisplay());
      try {
        transform.translate((float) Math.rint(left(diagram)), (float) Math.rint(top(diagram)));
        transform.scale((float) scale(), (float) scale());
        event.gc.setTransform(transform);
        diagram.draw(new SwtPen(event.gc, palette));
        event.gc.setTransform(null);
      } finally {
        transform.dispose();
      }
    }
    if (canvas.isFocusControl()) {
      Rectangle area = canvas.getClientArea();
      event.gc.setLineWidth(1);
      event.gc.setLineStyle(SWT.LINE_SOLID);
      event.gc.setForeground(palette.of(Ink.MOVED));
      event.gc.drawRectangle(0, 0, area.width - 1, area.height - 1);
    }
  }

  private void point(Event event) {
    if (diagram != null) {
      int x = (int) ((event.x - left(diagram)) / scale());
      int y = (int) ((event.y - top(diagram)) / scale());
      String tip = diagram.at(x, y).map(node -> Messages.literal(node.description())).orElse("");
      if (!tip.equals(canvas.getToolTipText())) {
        canvas.setToolTipText(tip);
      }
    }
  }

  private void wheel(Event event) {
    if ((event.stateMask & SWT.MOD1) != 0) {
      event.doit = false;
      zoomTo(event.count > 0 ? zoom * ZOOM_STEP : zoom / ZOOM_STEP);
    }
  }

  private void press(Event event) {
    if (event.character == '+' || event.character == '=') {
      zoomTo(zoom * ZOOM_STEP);
    } else if (event.character == '-') {
      zoomTo(zoom / ZOOM_STEP);
    } else if (event.character == '0') {
      zoomTo(1);
    } else if (event.keyCode == SWT.ARROW_LEFT || event.keyCode == SWT.ARROW_RIGHT) {
      scroll(canvas.getHorizontalBar(), event.keyCode == SWT.ARROW_RIGHT);
    } else if (event.keyCode == SWT.ARROW_UP || event.keyCode == SWT.ARROW_DOWN) {
      scroll(canvas.getVerticalBar(), event.keyCode == SWT.ARROW_DOWN);
    }
  }

  private void scroll(ScrollBar bar, boolean onwards) {
    bar.setSelection(bar.getSelection() + (onwards ? SCROLL_STEP : -SCROLL_STEP));
    moved();
  }

  private void zoomTo(double wanted) {
    zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, wanted));
    fitBars();
    moved();
  }

  private void moved() {
    canvas.redraw();
    if (twin != null) {
      twin.zoom = zoom;
      twin.fitBars();
      twin.canvas.getHorizontalBar().setSelection(canvas.getHorizontalBar().getSelection());
      twin.canvas.getVerticalBar().setSelection(canvas.getVerticalBar().getSelection());
    }
  }
}
