package flowopt.bench.kettle.adaptive;

import static flowopt.plugin.steps.LocalKettle.test;
import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.adaptive.Hindsight;
import flowopt.bench.Spread;
import flowopt.bench.adaptive.PolicyBenchmark;
import flowopt.bench.adaptive.Stopwatch;
import flowopt.plugin.steps.Canvas;
import flowopt.plugin.steps.LocalKettle;
import flowopt.plugin.steps.RowsMeta;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.di.trans.steps.csvinput.CsvInputMeta;
import org.pentaho.di.trans.steps.textfileinput.TextFileInputField;

/**
 * One workload of orders, filtered three ways. The Filter rows steps get the best fixed order, and
 * the Adaptive filter starts from its reverse.
 */
public final class FilterCase {
  private static final String FIELDS =
      "email:String phone:String sku:String country:String note:String price:Number"
          + " n0:Integer n1:Integer n2:Integer n3:Integer n4:Integer n5:Integer n6:Integer"
          + " n7:Integer";
  private static final int INTEGERS = 8;
  private static final int POOL = 1 << 14;
  private static final int PHASES = 4;
  private static final List<String> COUNTRIES = List.of("DE FR GB IT ES NL PL SE AT US".split(" "));

  private final String name;
  private final int rows;
  private final RowMetaInterface layout;

  /** The source copies rows from here, so that it costs little. Drift alternates the two halves. */
  private final Object[][] pool = new Object[2 * POOL][];

  private FilterCase(String name) {
    this.name = name;
    rows =
        switch (name) {
          case "mixed" -> 5_000_000;
          case "lazy", "csv", "lazy-csv" -> 500_000;
          default -> 2_000_000;
        };
    boolean lazy = name.equals("lazy");
    layout = LocalKettle.layout(lazy ? FIELDS.replaceAll("(:\\w+)", "$1:lazy") : FIELDS);
    SplittableRandom random = new SplittableRandom(PolicyBenchmark.FIRST_SEED);
    for (int i = 0; i < pool.length; i++) {
      Object[] row = order(random, name.equals("drifting") ? i / POOL : -1);
      pool[i] = lazy ? Arrays.stream(row).map(v -> v.toString().getBytes(UTF_8)).toArray() : row;
    }
  }

  public static void main(String[] args) throws IOException {
    new FilterCase(args[0]).run();
  }

  /** A tenth of each text field is malformed, but nine tenths of the one with the given index. */
  private static Object[] order(SplittableRandom random, int broken) {
    boolean[] good = new boolean[4];
    for (int i = 0; i < good.length; i++) {
      good[i] = random.nextInt(10) >= (i == broken ? 9 : 1);
    }
    List<Object> row = new ArrayList<>();
    row.add("user" + random.nextInt(100_000) + (good[0] ? "@example.org" : "@localhost"));
    row.add(
        "+44 " + random.nextInt(100, 1000) + (good[1] ? " " : "/") + random.nextInt(1000, 9999));
    row.add((good[2] ? "ABC-" : "abc-") + random.nextInt(10_000, 100_000));
    row.add(COUNTRIES.get(random.nextInt(COUNTRIES.size())));
    row.add(good[3] ? "leave at the front door" : "this is a test order");
    row.add(random.nextInt(1000) / 10.0);
    random.longs(INTEGERS, 0, 100).forEach(row::add);
    return row.toArray();
  }

  private List<Condition> conditions() {
    return switch (name) {
      case "integers" -> atLeast(INTEGERS, 10);
      case "selective" -> atLeast(INTEGERS, 70);
      case "single" -> atLeast(1, 10);
      case "mixed", "grouped", "drifting", "lazy", "csv", "lazy-csv" -> {
        Condition real = test("note", "CONTAINS", "test");
        real.negate();
        // Inside a group, a pattern is beyond the step's own matcher.
        String form = name.equals("grouped") ? "(?:%s)" : "%s";
        yield List.of(
            test("email", "REGEXP", form.formatted("[a-z0-9.]+@[a-z]+\\.[a-z]{2,}")),
            test("phone", "REGEXP", form.formatted("\\+\\d{2} \\d{3} \\d{4}")),
            test("sku", "REGEXP", form.formatted("[A-Z]{3}-\\d{5}")),
            test("country", "IN LIST", String.join(";", COUNTRIES.subList(0, 9))),
            real,
            test("price", "<", 90.0),
            test("n0", ">=", 10L),
            test("n1", "<", 90L));
      }
      default -> throw new IllegalArgumentException("no case " + name);
    };
  }

  private static List<Condition> atLeast(int count, long least) {
    return IntStream.range(0, count).mapToObj(i -> test("n" + i, ">=", least)).toList();
  }

  /** Exact, from each condition's answers on every row of the pool and its time in Kettle. */
  private List<Condition> inBestOrder(List<Condition> conditions) {
    long[] drops = new long[pool.length];
    double[] costs = new double[conditions.size()];
    for (int i = 0; i < costs.length; i++) {
      Condition condition = conditions.get(i);
      long bit = 1L << i;
      Runnable pass =
          () ->
              Arrays.setAll(drops, r -> drops[r] | (condition.evaluate(layout, pool[r]) ? 0 : bit));
      costs[i] = Spread.of(Stopwatch.of(5, List.of(() -> Stopwatch.seconds(pass)))[0]).lowest();
    }
    return Arrays.stream(Hindsight.bestOrder(drops, costs)).mapToObj(conditions::get).toList();
  }

  private Object[] row(long number) {
    return pool[(int) (number * PHASES / rows % 2 * POOL + number % POOL)].clone();
  }

  private StepMetaInterface csvFile() throws IOException {
    Path file = Files.createTempFile("flowopt-orders", ".csv");
    file.toFile().deleteOnExit();
    try (var out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < rows; i++) {
        out.write(String.join(",", Arrays.stream(row(i)).map(String::valueOf).toList()) + "\n");
      }
    }
    CsvInputMeta csv = new CsvInputMeta();
    csv.setDefault();
    csv.setFilename(file.toString());
    csv.setHeaderPresent(false);
    csv.setLazyConversionActive(name.equals("lazy-csv"));
    csv.setInputFields(
        layout.getValueMetaList().stream()
            .map(
                meta -> {
                  TextFileInputField field = new TextFileInputField(meta.getName(), -1, -1);
                  field.setType(meta.getType());
                  return field;
                })
            .toArray(TextFileInputField[]::new));
    return csv;
  }

  private void run() throws IOException {
    StepMetaInterface source =
        name.endsWith("csv") ? csvFile() : new RowsMeta(layout, rows, this::row);
    List<Condition> best = inBestOrder(conditions());
    List<Condition> worst = new ArrayList<>(best);
    Collections.reverse(worst);
    Condition all = new Condition();
    best.forEach(condition -> all.addCondition((Condition) condition.clone()));
    Canvas adaptive =
        new Canvas()
            .add("in", source)
            .add("filter", Canvas.filter("auto", worst), "in")
            .dummy("out", "filter");
    Canvas series = new Canvas().add("in", source).filtersInSeries("in", best);
    Canvas one =
        new Canvas().add("in", source).filtersInSeries("in", best.size() > 1 ? List.of(all) : best);
    TimedRuns runs = new TimedRuns();
    double[][] seconds =
        Stopwatch.of(
            KettleBenchmark.ROUNDS,
            List.of(
                () -> runs.seconds(adaptive), () -> runs.seconds(series), () -> runs.seconds(one)));
    Stopwatch.print(
        List.of(
            name,
            rows,
            runs.rows(),
            Spread.of(seconds[0]),
            Spread.ofRatios(seconds[1], seconds[0]),
            Spread.ofRatios(seconds[2], seconds[0])));
  }
}
