package flowopt.ui;

import flowopt.report.Figures;
import flowopt.report.Ink;
import flowopt.report.OutcomeText;
import flowopt.rewrite.Move;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.jspecify.annotations.Nullable;

/** Each move as a paragraph: what it saves, what changes, and why that is safe. */
final class MoveText {
  private final StringBuilder text = new StringBuilder();
  private final List<StyleRange> styles = new ArrayList<>();

  private MoveText() {}

  static void show(Picture picture, StyledText view, Palette palette) {
    MoveText all = new MoveText();
    for (Move move : picture.moves()) {
      List<String> notes = OutcomeText.notes(move);
      // The saving comes last, and a timed setting has none.
      if (Math.abs(move.savedNanos()) > 0) {
        all.add(notes.remove(notes.size() - 1) + "\n", null, SWT.BOLD);
      }
      for (Move.Change change : move.changes()) {
        all.add(change.what() + ". ", palette.of(Ink.MOVED), SWT.NORMAL);
        all.add(Figures.sentence(change.why()) + "\n", null, SWT.NORMAL);
      }
      notes.forEach(note -> all.add(note + "\n", palette.of(Ink.FAINT), SWT.NORMAL));
      all.add("\n", null, SWT.NORMAL);
    }
    if (picture.outcome != null && !picture.changesFlow()) {
      all.add(Messages.get("choose.noMoves") + "\n", null, SWT.NORMAL);
    }
    picture.trials.forEach(trial -> all.add(trial + "\n", null, SWT.NORMAL));
    view.setText(all.text.toString());
    view.setStyleRanges(all.styles.toArray(new StyleRange[0]));
  }

  private void add(String part, @Nullable Color color, int weight) {
    styles.add(new StyleRange(text.length(), part.length(), color, null, weight));
    text.append(part);
  }
}
