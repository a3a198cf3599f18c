package flowopt.ordering;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.search.Orders;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Small problems written as text, and an oracle that shares no code with the algorithms. */
public final class Flows {
  private static final BigDecimal ROUNDING = new BigDecimal("1e-8");

  private Flows() {}

  /** Tasks a, b, c and so on as "cost/selectivity", and pairs such as "ab" for a before b. */
  public static Problem problem(String tasks, String pairs) {
    String[] each = tasks.split(" ");
    return Problem.of(column(each, 0), column(each, 1), precedence(each.length, pairs));
  }

  public static Precedence precedence(int size, String pairs) {
    return Precedence.ofPairs(
        size,
        Arrays.stream(pairs.split(" "))
            .filter(pair -> !pair.isEmpty())
            .map(Flows::order)
            .toArray(int[][]::new));
  }

  private static double[] column(String[] tasks, int index) {
    return Arrays.stream(tasks)
        .mapToDouble(task -> Double.parseDouble(task.split("/")[index]))
        .toArray();
  }

  public static int[] order(String letters) {
    return letters.chars().map(letter -> letter - 'a').toArray();
  }

  public static String letters(int[] order) {
    return Arrays.stream(order)
        .mapToObj(task -> Character.toString('a' + task))
        .collect(Collectors.joining());
  }

  public static Solution solve(String algorithm, Problem problem) {
    return Optimizers.named(algorithm).solve(problem, Limit.NONE);
  }

  public static String solve(String algorithm, String tasks, String pairs) {
    return letters(solve(algorithm, problem(tasks, pairs)).order());
  }

  /** The same constraints among shuffled tasks, so that the user's order is seldom legal. */
  public static Precedence shuffled(Precedence precedence, SplittableRandom random) {
    int[] name = Orders.identity(precedence.size());
    for (int i = 1; i < name.length; i++) {
      Orders.swap(name, i, random.nextInt(i + 1));
    }
    List<int[]> pairs = new ArrayList<>();
    for (int task = 0; task < name.length; task++) {
      for (int parent : precedence.parents(task)) {
        pairs.add(new int[] {name[parent], name[task]});
      }
    }
    return Precedence.ofPairs(name.length, pairs.toArray(int[][]::new));
  }

  static BigDecimal bruteForce(Problem problem) {
    return bruteForce(problem, Arrays.stream(Orders.identity(problem.size())).boxed().toList());
  }

  private static BigDecimal bruteForce(Problem problem, List<Integer> left) {
    return left.stream()
        .filter(
            first -> left.stream().noneMatch(other -> problem.precedence().requires(other, first)))
        .map(
            first ->
                bruteForce(problem, left.stream().filter(other -> !other.equals(first)).toList())
                    .multiply(
                        BigDecimal.valueOf(problem.selectivity(first)), MathContext.DECIMAL128)
                    .add(BigDecimal.valueOf(problem.cost(first)), MathContext.DECIMAL128))
        .min(Comparator.naturalOrder())
        .orElse(BigDecimal.ZERO);
  }

  public static void assertCosts(Problem problem, int[] order, BigDecimal expected) {
    assertThat(problem.precedence().allows(order)).as("legal").isTrue();
    assertThat(problem.decimalCostOf(order))
        .isBetween(
            expected.multiply(BigDecimal.ONE.subtract(ROUNDING)),
            expected.multiply(BigDecimal.ONE.add(ROUNDING)));
  }
}
