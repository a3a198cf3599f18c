package flowopt.bench.ordering;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Repeats the paper's experiments and measures {@code exact}: {@code [PART...]}, or all parts. */
public final class Experiments {
  /** Nothing was tuned on this seed. {@code -Dseed} picks another. */
  private static final long SEED = Long.getLong("seed", 2014);

  private Experiments() {}

  public static void main(String[] args) throws IOException {
    Map<String, Runnable> parts = new LinkedHashMap<>();
    parts.put("quality", new Quality(SEED)::report);
    parts.put("overhead", new Overhead(SEED)::report);
    parts.put("hundreds", new Reach(SEED)::reportHundreds);
    parts.put("thousand", new Reach(SEED)::reportThousand);
    List<String> chosen = args.length == 0 ? List.copyOf(parts.keySet()) : List.of(args);
    if (!parts.keySet().containsAll(chosen)) {
      System.err.println("usage: benchmarks/ordering [" + String.join("] [", parts.keySet()) + "]");
      System.exit(2);
    }
    Files.createDirectories(Table.image("").getParent());
    chosen.forEach(part -> parts.get(part).run());
  }
}
