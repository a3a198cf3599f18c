package flowopt.ui.dialog;

import flowopt.job.EntryTime;
import flowopt.job.JobProfile;
import flowopt.report.diagram.Ink;
import flowopt.report.job.ProfileText;
import flowopt.ui.Messages;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.Palette;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;
import org.jspecify.annotations.Nullable;

/** A job's entries with their figures, and their calls drawn on the time of the whole run. */
final class JobTable {
  /** Each column's share of the width. The last is the time line. */
  private static final double[] WIDTHS = {0.22, 0.06, 0.09, 0.06, 0.09, 0.22, 0.25};

  private static final int TIME_LINE = WIDTHS.length - 1;
  private static final int INSET = 4;

  private final Tree tree;
  private final Palette palette;
  private @Nullable JobProfile profile;

  /** A double click hands over the file that an entry runs. */
  JobTable(Composite parent, Palette palette, Consumer<Path> open) {
    this.palette = palette;
    tree = Controls.named(new Tree(parent, SWT.BORDER | SWT.FULL_SELECTION), "job.entries");
    tree.setHeaderVisible(true);
    for (int i = 0; i < WIDTHS.length; i++) {
      boolean isNumber = i > 0 && i < TIME_LINE - 1;
      new TreeColumn(tree, isNumber ? SWT.RIGHT : SWT.LEFT)
          .setText(i == TIME_LINE ? Messages.get("job.timeLine") : ProfileText.COLUMNS.get(i));
    }
    tree.addListener(SWT.Resize, event -> fitColumns());
    tree.addListener(SWT.PaintItem, this::paint);
    tree.addListener(
        SWT.DefaultSelection,
        event -> {
          if (event.item != null) {
            ((EntryTime) event.item.getData()).file().ifPresent(open);
          }
        });
  }

  private void fitColumns() {
    for (int i = 0; i < WIDTHS.length; i++) {
      tree.getColumn(i).setWidth((int) (WIDTHS[i] * tree.getClientArea().width));
    }
  }

  void show(JobProfile shown) {
    profile = shown;
    tree.removeAll();
    ProfileText text = new ProfileText(shown);
    shown.job.inner().forEach(entry -> fill(new TreeItem(tree, SWT.NONE), entry, text));
    unfold(tree.getItems());
  }

  private static void fill(TreeItem item, EntryTime entry, ProfileText text) {
    item.setData(entry);
    item.setText(text.cells(entry).toArray(new String[0]));
    entry.inner().forEach(inner -> fill(new TreeItem(item, SWT.NONE), inner, text));
  }

  /** GTK forgets this for an item whose parent is still folded. */
  private static void unfold(TreeItem[] items) {
    for (TreeItem item : items) {
      item.setExpanded(true);
      unfold(item.getItems());
    }
  }

  private void paint(Event event) {
    JobProfile shown = profile;
    if (event.index != TIME_LINE || shown == null) {
      return;
    }
    EntryTime entry = (EntryTime) event.item.getData();
    int width = tree.getColumn(TIME_LINE).getWidth() - 3 * INSET;
    Color ground = event.gc.getBackground();
    Ink ink = entry.kind().runsJob() ? Ink.HOP : shown.hasGrown(entry) ? Ink.BOTTLENECK : Ink.MOVED;
    boolean selected = Arrays.asList(tree.getSelection()).contains(event.item);
    event.gc.setBackground(selected ? event.gc.getForeground() : palette.of(ink));
    for (long[] span : entry.part.spans) {
      event.gc.fillRectangle(
          event.x + (int) (width * shown.share(span[0])),
          event.y + INSET,
          Math.max(1, (int) (width * shown.share(span[1] - span[0]))),
          event.height - 2 * INSET);
    }
    event.gc.setBackground(ground);
  }
}
