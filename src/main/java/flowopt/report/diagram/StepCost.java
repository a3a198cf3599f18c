package flowopt.report.diagram;

import flowopt.ktr.Step;
import flowopt.profile.cost.Bottleneck;
import flowopt.profile.cost.Certainty;
import flowopt.profile.cost.Forecast;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One step's part in a full-size run, as tables, charts and diagrams show it. */
public final class StepCost {
  public final Step step;

  /** The main rows that it reads or, of a source, writes. */
  public final double rows;

  /** NaN if no row reaches it. */
  public final double nanosPerRow;

  /** Rows passed on per row read. NaN for a source, a last step, and a step that gets no row. */
  public final double selectivity;

  /** Its time with its set-up, by which the bottleneck is chosen. */
  public final double nanos;

  /** Of the time of the measured steps, or of all steps if none is measured. From 0 to 1. */
  public final double share;

  public final boolean isBottleneck;
  public final boolean isMeasured;

  /** Whether its cost is unknown among steps whose cost is known, so that it has no share. */
  public final boolean isUnknown;

  private StepCost(Forecast forecast, Step step, Bottleneck found, double totalNanos) {
    boolean source = forecast.analysis().mainInputs(step).isEmpty();
    boolean last = forecast.analysis().flow().outputs(step).isEmpty();
    this.step = step;
    rows =
        source
            ? forecast.rowsOut(step)
            : forecast.analysis().mainInputs(step).stream()
                .mapToDouble(forecast::rowsWithRejects)
                .sum();
    nanos = found.nanos(step);
    nanosPerRow =
        rows > 0 && (source || forecast.input(step).rows() > 0)
            ? forecast.ownWork(step) / rows
            : Double.NaN;
    selectivity = source || last || rows == 0 ? Double.NaN : forecast.rowsOut(step) / rows;
    isBottleneck = found.step().filter(step::equals).isPresent();
    isUnknown =
        forecast.certainty(step) == Certainty.UNKNOWN && found.slowestMeasured().isPresent();
    share = totalNanos > 0 && !isUnknown ? nanos / totalNanos : 0;
    isMeasured = forecast.rate(step).isMeasured();
  }

  /** Every step, in flow order. */
  public static List<StepCost> of(Forecast forecast) {
    List<Step> steps = forecast.analysis().steps();
    List<StepCost> costs = new ArrayList<>();
    Bottleneck found = Bottleneck.of(forecast);
    double totalNanos =
        found.slowestMeasured().isPresent()
            ? found.totalNanos()
            : steps.stream().mapToDouble(found::nanos).sum();
    steps.forEach(step -> costs.add(new StepCost(forecast, step, found, totalNanos)));
    return costs;
  }

  public String shareText() {
    return isUnknown ? "?" : share > 0 && share < 0.005 ? "<1%" : Math.round(100 * share) + "%";
  }

  public String rowsText() {
    return String.format(Locale.ROOT, "%,.0f", rows);
  }

  /** In microseconds a row. */
  public String costText() {
    return isUnknown
        ? "?"
        : Double.isNaN(nanosPerRow) ? "" : String.format(Locale.ROOT, "%.2f", nanosPerRow / 1e3);
  }

  public String selectivityText() {
    return Double.isNaN(selectivity) ? "" : String.format(Locale.ROOT, "%.3f", selectivity);
  }

  /** Draws the share as a gauge that fills the rectangle. */
  public void drawShare(Stamp pen, int x, int y, int width, int height) {
    int rim = isBottleneck ? 2 : 1;
    pen.box(x, y, width, height, isBottleneck ? Ink.BOTTLENECK : Ink.FAINT);
    pen.box(x + rim, y + rim, width - 2 * rim, height - 2 * rim, Ink.STEP);
    int filled = isUnknown ? 0 : (int) Math.round(share * (width - 2 * rim));
    if (filled > 1) {
      pen.box(x + rim, y + rim, filled, height - 2 * rim, Ink.HEAT);
    }
    pen.text(shareText(), x + width / 2, y + height / 2, Ink.TEXT);
  }
}
