package flowopt.report;

import flowopt.optimizer.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A scan's ranking as lines of text. */
public final class ScanText {
  private ScanText() {}

  public static List<String> lines(List<Scan.Entry> entries) {
    List<String> ranking = new ArrayList<>();
    List<String> risks = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    int gaining = 0;
    for (Scan.Entry entry : entries) {
      entry.error().ifPresent(error -> errors.add(entry.file + ": " + error));
      entry.hangRisks.forEach(risk -> risks.add(entry.file + ": " + risk));
      gaining += entry.changes.isEmpty() ? 0 : 1;
      if (!entry.error().isPresent()) {
        String change = entry.changes.isEmpty() ? "" : "  " + entry.changes.get(0);
        String more =
            entry.changes.size() > 1 ? " (and " + (entry.changes.size() - 1) + " more)" : "";
        ranking.add(
            String.format(
                Locale.ROOT,
                "%7s  %s%s%s",
                Figures.ratio(entry.workRatio),
                entry.file,
                change,
                more));
      }
    }
    String summary =
        String.format(
            Locale.ROOT,
            "%s: %,d with a gain, %,d with a shape that can hang, %,d not usable.",
            Figures.count(entries.size(), "file"),
            gaining,
            entries.stream().filter(entry -> !entry.hangRisks.isEmpty()).count(),
            errors.size());
    List<String> lines = new ArrayList<>();
    lines.add("Costs come from estimates; 'flowopt optimize' measures a file and checks its plan.");
    ExplanationText.section(lines, "Estimated work before over work after", ranking);
    ExplanationText.section(lines, AdviceText.HANGS, risks);
    ExplanationText.section(lines, "Not usable", errors);
    lines.add("");
    lines.add(summary);
    return lines;
  }
}
