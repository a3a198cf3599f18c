package flowopt.optimizer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Times two plans in turn until it is clear whether one is faster beyond noise. */
final class Duel {
  /** Two runs of one plan seldom differ by less. */
  private static final double MARGIN = 1.04;

  /** No noise explains this after two rounds. */
  private static final double CLEAR = 1.5;

  /** In the first round the holder may be cold too, so only this much ends the duel there. */
  private static final double OVERWHELMING = 3;

  private static final int ROUNDS = 3;

  private final List<Long> holder = new ArrayList<>();
  private final List<Long> challenger = new ArrayList<>();

  private long coldRun;

  private Duel() {}

  /** The challenger runs once more than the holder, since its first run meets code that is cold. */
  static Duel of(LongSupplier timeHolder, LongSupplier timeChallenger, BooleanSupplier hasTime) {
    Duel duel = new Duel();
    duel.coldRun = timeChallenger.getAsLong();
    do {
      duel.holder.add(timeHolder.getAsLong());
      duel.challenger.add(timeChallenger.getAsLong());
    } while (!duel.isDecided() && duel.holder.size() < ROUNDS && hasTime.getAsBoolean());
    return duel;
  }

  private boolean isDecided() {
    double clear = holder.size() > 1 ? CLEAR : OVERWHELMING;
    return ratio() > clear
        || ratio() < 1 / clear
        || (holder.size() > 1
            && !winsEveryRound(holder, challenger)
            && !winsEveryRound(challenger, holder));
  }

  /** The holder's best time over the challenger's. Noise only ever adds time. */
  double ratio() {
    return (double) Collections.min(holder)
        / Math.max(1, Math.min(coldRun, Collections.min(challenger)));
  }

  boolean challengerIsFaster() {
    return ratio() > (holder.size() > 1 ? MARGIN : OVERWHELMING)
        && winsEveryRound(challenger, holder);
  }

  boolean challengerIsSlower() {
    return 1 / ratio() > (holder.size() > 1 ? MARGIN : OVERWHELMING)
        && winsEveryRound(holder, challenger);
  }

  private static boolean winsEveryRound(List<Long> times, List<Long> others) {
    for (int round = 0; round < times.size(); round++) {
      if (times.get(round) >= others.get(round)) {
        return false;
      }
    }
    return true;
  }
}
