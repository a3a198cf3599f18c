package flowopt.cli;

import com.google.gson.stream.JsonWriter;
import flowopt.BadInputException;
import flowopt.ordering.Limit;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Optimizers;
import flowopt.ordering.Problem;
import flowopt.ordering.RefusalException;
import flowopt.ordering.Solution;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "solve", description = "Orders a bare problem: tasks, their numbers, and pairs.")
final class SolveCommand implements Callable<Integer> {
  private static final MathContext SHOWN_DIGITS = new MathContext(6);
  private static final int NANOS_IN_MILLIS_DIGITS = 6;
  private static final double NANOS_IN_SECOND = 1e9;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "P.json",
      description =
          "{\"tasks\": [{\"name\": \"a\", \"cost\": 2, \"selectivity\": 0.5}, ...],"
              + " \"precedence\": [[\"a\", \"b\"], ...]}")
  private Path file;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      completionCandidates = AlgorithmNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private String algorithm = Optimizers.DEFAULT;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Stops the search then, with the best order known. Default: ${DEFAULT-VALUE}.")
  private double seconds = Limit.DEFAULT_SECONDS;

  @Option(
      names = "--before",
      arity = "2",
      paramLabel = "TASK",
      description = "One more pair: the first task comes before the second. Repeatable.")
  private List<String> pairs = new ArrayList<>();

  @Option(
      names = "--pin",
      paramLabel = "TASK",
      description = "No task passes this one. Repeatable.")
  private List<String> pins = new ArrayList<>();

  @Option(names = "--json", description = "Prints the order, cost, optimal and millis as JSON.")
  private boolean json;

  /** Lets the help list the algorithms. */
  static final class AlgorithmNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Optimizers.names().iterator();
    }
  }

  @Override
  public Integer call() throws IOException {
    Optimizer optimizer = Optimizers.named(algorithm);
    if (Double.isNaN(seconds) || seconds <= 0) {
      throw new BadInputException("--time-limit " + seconds + " leaves no time; give more than 0");
    }
    NamedTasks tasks = ProblemFile.read(file);
    for (int i = 0; i < pairs.size(); i += 2) {
      tasks.before(pairs.get(i), pairs.get(i + 1));
    }
    pins.forEach(tasks::pin);
    Problem problem = tasks.problem();
    long start = System.nanoTime();
    Solution solution;
    try {
      solution =
          optimizer.solve(problem, Limit.of(Duration.ofNanos((long) (seconds * NANOS_IN_SECOND))));
    } catch (RefusalException e) {
      throw new BadInputException(file + ": " + e.describe(tasks::quoted), e);
    }
    BigDecimal millis =
        BigDecimal.valueOf(System.nanoTime() - start, NANOS_IN_MILLIS_DIGITS)
            .setScale(2, RoundingMode.UP);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      printJson(out, tasks, problem, solution, millis);
    } else {
      printText(out, tasks, problem, solution.order());
      out.println(verdict(solution) + " (" + optimizer.name() + ", " + millis + " ms).");
    }
    if (solution.stopped()) {
      spec.commandLine()
          .getErr()
          .println(
              "flowopt: "
                  + optimizer.name()
                  + " stopped at the time limit; --time-limit gives it longer");
    }
    return Main.DONE;
  }

  private static void printJson(
      PrintWriter out, NamedTasks tasks, Problem problem, Solution solution, BigDecimal millis)
      throws IOException {
    JsonWriter writer = new JsonWriter(out);
    writer.beginObject().name("order").beginArray();
    for (int task : solution.order()) {
      writer.value(tasks.name(task));
    }
    writer.endArray();
    writer
        .name("cost")
        .value(rounded(problem.decimalCostOf(solution.order()), MathContext.DECIMAL64));
    writer.name("optimal").value(solution.proven());
    writer.name("millis").value(millis);
    writer.endObject();
    out.println();
  }

  private static void printText(PrintWriter out, NamedTasks tasks, Problem problem, int[] order) {
    int width = String.valueOf(order.length).length();
    for (int i = 0; i < order.length; i++) {
      out.printf(Locale.ROOT, "%" + width + "d  %s%n", i + 1, tasks.name(order[i]));
    }
    out.print("Cost per input row: " + rounded(problem.decimalCostOf(order), SHOWN_DIGITS));
    int[] given = IntStream.range(0, order.length).toArray();
    out.println(
        problem.precedence().allows(given)
            ? ", against "
                + rounded(problem.decimalCostOf(given), SHOWN_DIGITS)
                + " in the file's order."
            : ". The file's order breaks a pair.");
  }

  private static String verdict(Solution solution) {
    return solution.proven() ? "Proven optimal" : "Not proven optimal";
  }

  /** Without needless zeros, and with an exponent only where it saves digits. */
  private static BigDecimal rounded(BigDecimal cost, MathContext digits) {
    BigDecimal brief = cost.round(digits).stripTrailingZeros();
    return brief.scale() < 0 && brief.precision() - brief.scale() <= digits.getPrecision()
        ? brief.setScale(0)
        : brief;
  }
}
