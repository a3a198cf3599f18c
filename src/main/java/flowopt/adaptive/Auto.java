package flowopt.adaptive;

import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * The default policy. It profiles hard right after a change and ever less while the stream stays
 * the same, down to a fixed share of the filters' time, and takes the order that is cheapest over
 * its window. {@link Budget} says which rows and filters it looks at, and {@link ChangeDetector}
 * when it starts over.
 */
final class Auto implements Reorderer {
  private static final int WINDOW = 4096;
  private static final int FIRST_PLAN = 4;

  /** Rows on which every filter is timed before the first plan, or after the times changed. */
  private static final int FIRST_TIMINGS = 2;

  /** The order is solved again when the window has grown, or been renewed, by this part. */
  private static final double GROWTH_BETWEEN_PLANS = 0.25;

  /** With fewer profiles, what the exact method adds is noise, and not worth its time. */
  private static final int LEAST_FOR_EXACT = 1024;

  /** A new order must save this share, or ties would keep the order moving. */
  private static final double LEAST_GAIN = 0.002;

  /** What a visited row is for. */
  private enum Purpose {
    CHECK,
    PROFILE,
    TIMING
  }

  private final Lineup lineup;
  private final Costs costs;
  private final SplittableRandom random;
  private final ProfileWindow window = new ProfileWindow(WINDOW);
  private final ChangeDetector detector;
  private Budget budget;
  private double profileChance = 1;
  private int profilesToPlan = FIRST_PLAN;
  private int timingsOwed = FIRST_TIMINGS;
  private int rowsToCheck;
  private int rowsToDraw = 1;
  private Purpose purpose = Purpose.CHECK;

  Auto(Lineup lineup, Costs costs, SplittableRandom random) {
    this.lineup = lineup;
    this.costs = costs;
    this.random = random;
    detector = new ChangeDetector(lineup, costs);
    budget = new Budget(lineup.filters);
    rowsToCheck = detector.rowsToNextReading();
  }

  @Override
  public int nextVisit() {
    int gap = Math.min(rowsToCheck, rowsToDraw);
    rowsToCheck -= gap;
    rowsToDraw -= gap;
    if (rowsToDraw > 0) {
      purpose = Purpose.CHECK;
    } else {
      boolean times = timingsOwed > 0 || random.nextDouble() * drawChance() < budget.timingChance;
      purpose = times ? Purpose.TIMING : Purpose.PROFILE;
    }
    return gap;
  }

  @Override
  public boolean timesVisit() {
    return purpose == Purpose.TIMING;
  }

  @Override
  public void visit(int position, IntPredicate drops) {
    if (purpose == Purpose.TIMING) {
      time(position, drops);
    } else if (purpose == Purpose.PROFILE
        && random.nextDouble() * profileChance < budget.chances[position]) {
      profile(position, drops);
    }
    if (rowsToDraw == 0) {
      rowsToDraw = Sampling.gap(random, drawChance());
    }
    if (rowsToCheck == 0) {
      detector.readCounts();
      if (detector.isChangeDue()) {
        startOver();
      }
      rowsToCheck = detector.rowsToNextReading();
    }
  }

  private double drawChance() {
    return profileChance + budget.timingChance;
  }

  @SuppressWarnings("ReturnValueIgnored") // Only the time is wanted, not the answer.
  private void time(int position, IntPredicate drops) {
    boolean thorough = timingsOwed > 0 || random.nextDouble() < budget.thoroughChance;
    timingsOwed = Math.max(0, timingsOwed - 1);
    for (int place = 0; place < lineup.size() && (thorough || place <= position); place++) {
      if (place > position) {
        drops.test(lineup.filters[place]);
      }
      detector.seeTime(lineup.filters[place]);
    }
  }

  private void profile(int position, IntPredicate drops) {
    long profile = position < lineup.size() ? 1L << lineup.filters[position] : 0;
    for (long rest = budget.candidates[position]; rest != 0; rest &= rest - 1) {
      int filter = Long.numberOfTrailingZeros(rest);
      boolean dropped = drops.test(filter);
      profile |= dropped ? 1L << filter : 0;
      detector.seeProfile(filter, dropped);
    }
    window.add(profile, budget.chances[0] / budget.chances[position]);
    if (--profilesToPlan == 0) {
      plan();
    }
  }

  private void plan() {
    window.calibrate(lineup.filters, lineup.takeEnds());
    double[] nanos = costs.snapshot();
    WindowSolver solver = new WindowSolver(window, nanos);
    int[] order =
        lineup.size() <= WindowSolver.MOST_EXACT && window.size() >= LEAST_FOR_EXACT
            ? solver.exact()
            : solver.improve(solver.greedy());
    if (solver.cost(order) < (1 - LEAST_GAIN) * solver.cost(lineup.filters)) {
      detector.readCounts();
      lineup.change(order);
    }
    spend(new Budget(lineup.filters, nanos, solver.ends(lineup.filters), window.size()));
    profilesToPlan = Math.max(FIRST_PLAN, (int) (GROWTH_BETWEEN_PLANS * window.size()));
  }

  private void startOver() {
    if (detector.timesChanged()) {
      costs.forget();
      timingsOwed = FIRST_TIMINGS;
    }
    detector.acknowledge();
    window.clear();
    lineup.takeEnds();
    spend(new Budget(lineup.filters));
    profilesToPlan = FIRST_PLAN;
    rowsToDraw = 1;
  }

  private void spend(Budget next) {
    budget = next;
    profileChance = next.mostChance();
    detector.forgetProfiles();
  }
}
