package flowopt.bench.adaptive;

import flowopt.adaptive.CountedFilters;
import flowopt.adaptive.Pipeline;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** A way to order filters. Once started with a seed, each run of it handles the row on show. */
record Contender(String name, BiFunction<CountedFilters, Long, Runnable> start) {
  static Contender of(String name, Policy policy, Tuning tuning) {
    return new Contender(
        name,
        (filters, seed) -> {
          Pipeline<CountedFilters> pipeline = filters.pipeline(policy, tuning, seed);
          return () -> pipeline.passes(filters);
        });
  }

  /** The default policy first. */
  static List<Contender> all() {
    List<Contender> all = new ArrayList<>();
    for (Policy policy : Policy.values()) {
      all.add(of(policy.id(), policy, Tuning.DEFAULT));
    }
    all.add(new Contender("DuckDB's", DuckDbRival::new));
    all.add(new Contender("Velox's", (filters, seed) -> new VeloxRival(filters)));
    return all;
  }
}
