package flowopt.report.job;

import flowopt.job.EntryTime;
import flowopt.job.JobProfile;
import flowopt.report.Html;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A job's entries as a table, each with its calls drawn on the time of the whole run. */
final class TimeLine {
  private static final int TICKS = 6;
  private static final int INDENT_PIXELS = 16;
  private static final long[] ROUND_SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800, 3_600, 7_200, 14_400, 43_200
  };

  private TimeLine() {}

  static void draw(JobProfile profile, Html html) {
    ProfileText text = new ProfileText(profile);
    long whole = Math.max(1, profile.job.part.millis);
    html.open("figure").open("table", "class", "night").open("tr");
    html.element("th", ProfileText.COLUMNS.get(0), "class", "entry");
    ProfileText.COLUMNS
        .subList(1, 5)
        .forEach(title -> html.element("th", title, "class", "number"));
    html.open("th").open("div", "class", "track axis");
    for (long tick = 0; tick < whole * 0.92; tick += step(whole)) {
      html.element(
          "span",
          Times.of(tick).replaceFirst(" 00 .*", ""),
          "style",
          "left:" + percent(tick, whole));
    }
    html.close().close().close();
    for (EntryTime entry : profile.job.all()) {
      List<String> cells = text.cells(entry);
      html.open("tr", "class", entry.ran() ? "" : "faint");
      html.open("td", "style", "padding-left:" + (12 + INDENT_PIXELS * entry.depth) + "px");
      html.text(cells.get(0)).element("div", cells.get(5), "class", "faint step").close();
      cells.subList(1, 5).forEach(cell -> html.element("td", cell, "class", "number"));
      html.open("td").open("div", "class", "track");
      String kind = entry.kind().runsJob() ? "whole" : profile.hasGrown(entry) ? "before" : "after";
      for (long[] span : entry.part.spans) {
        String place =
            "left:" + percent(span[0], whole) + ";width:" + percent(span[1] - span[0], whole);
        String tip = Times.of(span[0]) + " to " + Times.of(span[1]);
        html.element("i", "", "class", kind, "style", place, "title", tip);
      }
      html.close().close().close();
    }
    html.close().close();
  }

  /** One bar a run, the last on the right. */
  static void drawHistory(EntryTime entry, Html html) {
    long[] times = entry.history();
    long most = Math.max(1, Arrays.stream(times).max().orElse(1));
    html.open("div", "class", "history");
    for (int i = 0; i < times.length; i++) {
      String kind = i == times.length - 1 ? "after" : "whole";
      html.element(
          "i",
          "",
          "class",
          kind,
          "style",
          "height:" + percent(times[i], most),
          "title",
          Times.of(times[i]));
    }
    html.close();
  }

  private static long step(long whole) {
    return Arrays.stream(ROUND_SECONDS)
        .map(seconds -> seconds * 1_000)
        .filter(step -> step * TICKS >= whole)
        .findFirst()
        .orElse(whole / TICKS);
  }

  private static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.2f%%", 100.0 * part / whole);
  }
}
