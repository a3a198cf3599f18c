package flowopt.cli;

import flowopt.BadInputException;
import flowopt.ktr.Names;
import flowopt.ordering.CycleException;
import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers a problem whose tasks have names, and speaks of them by name when it is unsound. */
final class NamedTasks {
  private final Path file;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<Double> costs = new ArrayList<>();
  private final List<Double> selectivities = new ArrayList<>();
  private final List<BitSet> before = new ArrayList<>();

  NamedTasks(Path file) {
    this.file = file;
  }

  void add(String name, double cost, double selectivity) {
    if (numbers.put(name, names.size()) != null) {
      throw new BadInputException(
          file + ": two tasks are named " + Names.quote(name) + "; rename one");
    }
    names.add(name);
    costs.add(cost);
    selectivities.add(selectivity);
    before.add(new BitSet());
  }

  void before(String earlier, String later) {
    int first = number(earlier);
    before.get(number(later)).set(first);
  }

  /** Lets no task pass this one. */
  void pin(String name) {
    int pinned = number(name);
    before.get(pinned).set(0, pinned);
    for (BitSet later : before.subList(pinned + 1, before.size())) {
      later.set(pinned);
    }
  }

  String name(int task) {
    return names.get(task);
  }

  String quoted(int task) {
    return Names.quote(name(task));
  }

  Problem problem() {
    try {
      return Problem.of(unboxed(costs), unboxed(selectivities), Precedence.of(before));
    } catch (CycleException e) {
      StringBuilder cycle = new StringBuilder();
      for (int task : e.tasks()) {
        cycle.append(quoted(task)).append(" before ");
      }
      cycle.append(quoted(e.tasks()[0]));
      throw new BadInputException(
          file + ": the precedence has a cycle, " + cycle + "; remove one of these pairs", e);
    }
  }

  private int number(String name) {
    Integer number = numbers.get(name);
    if (number == null) {
      throw new BadInputException(
          file
              + ": a constraint names the unknown task "
              + Names.quote(name)
              + "; correct the name, or add the task");
    }
    return number;
  }

  private static double[] unboxed(List<Double> values) {
    double[] array = new double[values.size()];
    for (int i = 0; i < array.length; i++) {
      array[i] = values.get(i);
    }
    return array;
  }
}
