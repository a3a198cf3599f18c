package flowopt.report;

import flowopt.optimizer.Outcome;
import flowopt.report.diagram.StepCost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each step's time before and after, as a table with bars, the dearest first. */
final class CostChart {
  /** The other steps are folded away. */
  private static final int ROWS_SHOWN = 20;

  private final Html html;
  private final boolean compares;
  private final Map<String, StepCost> before = new LinkedHashMap<>();
  private final Map<String, StepCost> after = new LinkedHashMap<>();
  private double longest;

  private CostChart(Outcome outcome, Html html) {
    this.html = html;
    compares = outcome.changesFlow();
    StepCost.of(outcome.original().forecast()).forEach(cost -> put(before, cost));
    StepCost.of(outcome.best().forecast()).forEach(cost -> put(after, cost));
  }

  private void put(Map<String, StepCost> side, StepCost cost) {
    side.put(cost.step.key(), cost);
    longest = Math.max(longest, cost.nanos);
  }

  static void draw(Outcome outcome, Html html) {
    CostChart chart = new CostChart(outcome, html);
    Map<String, StepCost> all = new LinkedHashMap<>(chart.before);
    chart.after.forEach(all::putIfAbsent);
    List<StepCost> steps = new ArrayList<>(all.values());
    steps.sort(Comparator.comparingDouble(cost -> -cost.nanos));
    chart.table(steps.subList(0, Math.min(ROWS_SHOWN, steps.size())));
    if (steps.size() > ROWS_SHOWN) {
      html.open("details");
      html.element("summary", Figures.count(steps.size() - ROWS_SHOWN, "cheaper step"));
      chart.table(steps.subList(ROWS_SHOWN, steps.size()));
      html.close();
    }
  }

  private void table(List<StepCost> steps) {
    html.open("figure").open("table").open("tr").element("th", "Step");
    for (String heading : new String[] {"Rows", "µs a row", "Selectivity", "Share"}) {
      html.element("th", heading, "class", "number");
    }
    html.element("th", compares ? "Time before (orange) and after (blue)" : "Time").close();
    steps.forEach(this::row);
    html.close().close();
  }

  private void row(StepCost cost) {
    Optional<StepCost> old = Optional.ofNullable(before.get(cost.step.key()));
    html.open("tr").open("td").text(cost.step.name() + " ");
    if (!old.isPresent()) {
      html.element("small", "new");
    } else if (cost.isBottleneck) {
      html.element("small", "bottleneck", "class", "hot");
    }
    html.close();
    String share = old.map(StepCost::shareText).orElse("");
    for (String text :
        new String[] {cost.rowsText(), cost.costText(), cost.selectivityText(), share}) {
      html.element("td", text, "class", "number");
    }
    html.open("td", "class", "bars");
    bar(old.orElse(null), "before");
    if (compares) {
      bar(after.get(cost.step.key()), "after");
    }
    html.close().close();
  }

  private void bar(@Nullable StepCost cost, String side) {
    if (cost != null) {
      // The rest of the cell is for the figure.
      double percent = longest > 0 ? 75 * cost.nanos / longest : 0;
      String width = String.format(Locale.ROOT, "width:%.1f%%", percent);
      html.open("div", "title", side).element("i", "", "class", side, "style", width);
      html.text(Figures.time(cost.nanos)).close();
    }
  }
}
