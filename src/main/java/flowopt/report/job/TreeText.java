package flowopt.report.job;

import flowopt.job.Call;
import flowopt.job.JobTree;
import flowopt.report.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a job's files say: its calls, and what is missing to follow them. */
public final class TreeText {
  private TreeText() {}

  /** Each entry and calling step, with the file that it runs. */
  static List<String> table(JobTree tree) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(Arrays.asList("Entry", "Type", "Runs"));
    tree.root().calls().forEach(call -> addRows(tree, call, 0, rows));
    return rows.size() == 1
        ? Collections.singletonList("No entry follows a Start entry.")
        : Columns.of(rows, "lll");
  }

  private static void addRows(JobTree tree, Call call, int depth, List<List<String>> rows) {
    String runs =
        call.file().map(tree::relative).orElse(call.problem().isPresent() ? "not read" : "");
    rows.add(
        Arrays.asList(
            Columns.indent(depth) + call.name,
            call.type,
            runs + (call.runsForEachRow() && !runs.isEmpty() ? ", for each row" : "")));
    call.calls().forEach(inner -> addRows(tree, inner, depth + 1, rows));
  }

  /** The missing variables, and the calls that could not be followed. */
  public static List<String> gaps(JobTree tree) {
    Set<String> lines = new LinkedHashSet<>(missing(tree));
    for (Call call : tree.root().all()) {
      call.problem().ifPresent(problem -> lines.add(call + " " + problem + "."));
    }
    return new ArrayList<>(lines);
  }

  static List<String> missing(JobTree tree) {
    List<String> lines = new ArrayList<>();
    tree.missingVariables()
        .forEach(
            (name, files) ->
                lines.add(
                    "No value is known for the variable "
                        + name
                        + ", used in "
                        + Figures.names(files)
                        + "."));
    return lines;
  }

  static void section(List<String> lines, String heading, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(heading + ":");
      items.forEach(item -> lines.add("  " + item));
    }
  }
}
