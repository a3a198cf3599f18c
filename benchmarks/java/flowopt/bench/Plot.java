package flowopt.bench;

import flowopt.UserFiles;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A line or bar chart as SVG, with one value for each series and label. NaN leaves a gap. */
public final class Plot {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999");

  private static final int WIDTH = 760;
  private static final int HEIGHT = 380;
  private static final int LEFT = 84;
  private static final int RIGHT = 600;
  private static final int TOP = 46;
  private static final int BOTTOM = 322;
  private static final int MOST_TICKS = 8;
  private static final int MOST_LABELS = 16;
  private static final double BAR_SHARE = 0.8;

  private final String title;
  private final String xTitle;
  private final String yTitle;
  private final List<?> labels;
  private final Map<String, double[]> series = new LinkedHashMap<>();
  private boolean logarithmic;
  private boolean bars;

  /** The labels stand at equal distances along the x axis. */
  public Plot(String title, String xTitle, String yTitle, List<?> labels) {
    this.title = title;
    this.xTitle = xTitle;
    this.yTitle = yTitle;
    this.labels = labels;
  }

  public Plot logarithmic() {
    logarithmic = true;
    return this;
  }

  public Plot bars() {
    bars = true;
    return this;
  }

  public Plot add(String name, double... values) {
    if (values.length != labels.size() || series.size() == COLOURS.size()) {
      throw new IllegalArgumentException(
          name + ": needs a value for each label, and a free colour");
    }
    series.put(name, values);
    return this;
  }

  public void write(Path file) {
    UserFiles.write(file, new Drawing().svg().getBytes(StandardCharsets.UTF_8));
  }

  /** Where a value lies on the y axis, in that axis's own units. */
  private double level(double value) {
    return logarithmic ? Math.log10(value) : value;
  }

  private final class Drawing {
    private final StringBuilder out = new StringBuilder();
    private final double slot = (double) (RIGHT - LEFT) / labels.size();
    private final BigDecimal step;
    private final long lowTick;
    private final long highTick;

    Drawing() {
      var range =
          series.values().stream()
              .flatMapToDouble(Arrays::stream)
              .map(Plot.this::level)
              .filter(Double::isFinite)
              .summaryStatistics();
      double low = logarithmic ? range.getMin() : Math.min(range.getMin(), 0);
      double high = Math.max(range.getMax(), low + Float.MIN_NORMAL);
      step = logarithmic ? BigDecimal.ONE : roundStep((high - low) / MOST_TICKS);
      lowTick = (long) Math.floor(low / step.doubleValue());
      highTick = Math.max(lowTick + 1, (long) Math.ceil(high / step.doubleValue()));
    }

    private static BigDecimal roundStep(double least) {
      BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(least)));
      double ratio = least / power.doubleValue();
      return power.multiply(BigDecimal.valueOf(ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10));
    }

    String svg() {
      put("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'", WIDTH, HEIGHT);
      put(" viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>", WIDTH, HEIGHT);
      put("<rect width='%d' height='%d' fill='white'/>", WIDTH, HEIGHT);
      text(LEFT, TOP - 20, "font-size='14' font-weight='bold'", title);
      axes();
      int index = 0;
      for (Map.Entry<String, double[]> entry : series.entrySet()) {
        String colour = COLOURS.get(index);
        if (bars) {
          drawBars(entry.getValue(), index, colour);
        } else {
          drawLine(entry.getValue(), colour);
        }
        int top = TOP + 20 * index++;
        put("<rect x='%d' y='%d' width='12' height='12' fill='%s'/>", RIGHT + 14, top, colour);
        text(RIGHT + 32, top + 10, "text-anchor='start'", entry.getKey());
      }
      put("</svg>");
      return out.toString();
    }

    private void axes() {
      for (long tick = lowTick; tick <= highTick; tick++) {
        BigDecimal level = step.multiply(BigDecimal.valueOf(tick));
        BigDecimal value = logarithmic ? BigDecimal.ONE.scaleByPowerOfTen((int) tick) : level;
        double y = y(level.doubleValue());
        put(
            "<path d='M%d %.1fH%d' stroke='%s'/>",
            LEFT, y, RIGHT, value.signum() == 0 ? "#666" : "#ddd");
        text(LEFT - 6, y + 4, "text-anchor='end'", value.stripTrailingZeros().toPlainString());
      }
      for (int i = 0; i < labels.size(); i += 1 + (labels.size() - 1) / MOST_LABELS) {
        text(x(i), BOTTOM + 18, "text-anchor='middle'", labels.get(i).toString());
      }
      text((LEFT + RIGHT) / 2.0, BOTTOM + 42, "text-anchor='middle'", xTitle);
      text(-(TOP + BOTTOM) / 2.0, 20, "text-anchor='middle' transform='rotate(-90)'", yTitle);
    }

    private void drawLine(double[] values, String colour) {
      List<String> path = new ArrayList<>();
      for (int i = 0; i < values.length; i++) {
        if (Double.isFinite(level(values[i]))) {
          double y = y(level(values[i]));
          boolean joined = i > 0 && Double.isFinite(level(values[i - 1]));
          path.add(String.format(Locale.ROOT, "%s%.1f %.1f", joined ? "L" : "M", x(i), y));
          if (values.length <= MOST_LABELS) {
            put("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", x(i), y, colour);
          }
        }
      }
      put("<path d='%s' fill='none' stroke='%s' stroke-width='2'/>", String.join("", path), colour);
    }

    private void drawBars(double[] values, int index, String colour) {
      double width = slot * BAR_SHARE / series.size();
      double base = logarithmic ? BOTTOM : y(0);
      for (int i = 0; i < values.length; i++) {
        if (Double.isFinite(level(values[i]))) {
          double end = y(level(values[i]));
          put(
              "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>",
              x(i) - slot * BAR_SHARE / 2 + index * width,
              Math.min(base, end),
              width,
              Math.abs(base - end),
              colour);
        }
      }
    }

    private double x(int index) {
      return LEFT + slot * (index + 0.5);
    }

    private double y(double level) {
      return BOTTOM
          - (level / step.doubleValue() - lowTick) / (highTick - lowTick) * (BOTTOM - TOP);
    }

    private void text(double x, double y, String attributes, String content) {
      String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
      put("<text x='%.1f' y='%.1f' %s>%s</text>", x, y, attributes, escaped);
    }

    private void put(String format, Object... values) {
      out.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
  }
}
