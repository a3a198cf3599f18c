package flowopt.bench.ordering;

import flowopt.bench.Plot;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** Prints figures as Markdown, and draws them. */
final class Table {
  private static final MathContext DIGITS = new MathContext(3);

  private Table() {}

  static void header(String title, Object... columns) {
    System.out.println("\n" + title + "\n");
    row(columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells).map(Table::text).collect(Collectors.joining(" | ", "| ", " |")));
  }

  static String text(Object cell) {
    if (cell instanceof Double number) {
      return number.isNaN()
          ? "-"
          : BigDecimal.valueOf(number).round(DIGITS).stripTrailingZeros().toPlainString();
    }
    return cell instanceof double[] numbers
        ? Arrays.stream(numbers).mapToObj(Table::text).collect(Collectors.joining(" | "))
        : cell.toString();
  }

  /** Measures each series at each x, prints the figures, and returns their plot. */
  static Plot of(
      String title,
      String xTitle,
      String yTitle,
      List<Integer> xs,
      List<String> series,
      ToDoubleBiFunction<String, Integer> figure) {
    Object[] columns = new Object[xs.size() + 1];
    Arrays.setAll(columns, i -> i == 0 ? xTitle : xs.get(i - 1));
    header(title + ": " + yTitle, columns);
    Plot plot = new Plot(title, xTitle, yTitle, xs);
    for (String name : series) {
      double[] values = xs.stream().mapToDouble(x -> figure.applyAsDouble(name, x)).toArray();
      row(name, values);
      plot.add(name, values);
    }
    return plot;
  }

  static Path image(String name) {
    return Path.of("docs", "img", "ordering-" + name + ".svg");
  }
}
