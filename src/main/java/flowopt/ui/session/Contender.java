package flowopt.ui.session;

import flowopt.BadInputException;
import flowopt.optimizer.Optimization;
import java.util.concurrent.TimeUnit;

/** How one optimizer does on the flow. */
public final class Contender {
  /** The first plan pays for loading the optimizer's classes, so quick ones are timed again. */
  private static final int ROUNDS = 3;

  private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

  public final String name;

  /** NaN if the optimizer refuses the flow. */
  public final double workRatio;

  public final double nanos;
  public final String refusal;

  private Contender(String name, double workRatio, double nanos, String refusal) {
    this.name = name;
    this.workRatio = workRatio;
    this.nanos = nanos;
    this.refusal = refusal;
  }

  public static Contender of(Optimization optimization, String name) {
    Optimization own = optimization.withAlgorithm(name);
    double ratio = 1;
    long best = Long.MAX_VALUE;
    try {
      for (int round = 0; round < ROUNDS && (round == 0 || best < QUICK_NANOS); round++) {
        long start = System.nanoTime();
        ratio = own.plan().workRatio();
        best = Math.min(best, System.nanoTime() - start);
      }
    } catch (BadInputException e) {
      return new Contender(name, Double.NaN, Double.NaN, String.valueOf(e.getMessage()));
    }
    return new Contender(name, ratio, (double) best, "");
  }
}
