package flowopt.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Interleaved measurements of several variants. Each round runs every variant once, starting with
 * another one each time. Ratios are taken within a round, so that a machine whose speed drifts
 * affects both sides alike.
 */
public final class Rounds<T> {
  /** Measures one variant once. */
  public interface Run<T> {
    T of(String name) throws Exception;
  }

  private final Map<String, List<T>> results = new LinkedHashMap<>();

  private Rounds() {}

  public static <T> Rounds<T> interleave(List<String> names, int count, Run<T> run)
      throws Exception {
    Rounds<T> rounds = new Rounds<>();
    names.forEach(name -> rounds.results.put(name, new ArrayList<>()));
    for (int round = 0; round < count; round++) {
      for (int turn = 0; turn < names.size(); turn++) {
        String name = names.get((round + turn) % names.size());
        rounds.results.get(name).add(run.of(name));
      }
    }
    return rounds;
  }

  public List<String> names() {
    return List.copyOf(results.keySet());
  }

  public Spread spread(String name, ToDoubleFunction<T> figure) {
    return Spread.of(results.get(name).stream().mapToDouble(figure));
  }

  public Spread ratio(String above, String below, ToDoubleFunction<T> figure) {
    return Spread.of(
        IntStream.range(0, results.get(above).size())
            .mapToDouble(
                round ->
                    figure.applyAsDouble(results.get(above).get(round))
                        / figure.applyAsDouble(results.get(below).get(round))));
  }
}
