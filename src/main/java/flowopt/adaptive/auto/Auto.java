package flowopt.adaptive.auto;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.Reorderer;
import flowopt.adaptive.Sampling;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * The default policy. It profiles hard right after a change and ever less while the stream stays
 * the same, down to a fixed share of the filters' time, and takes the order that is cheapest over
 * its window. {@link Outlook} says what the window shows, {@link Budget} which rows and filters to
 * look at next, and {@link ChangeDetector} when to think again.
 */
public final class Auto implements Reorderer {
  private static final int WINDOW = 4096;
  private static final int FIRST_PLAN = 4;

  /** Rows that are timed at the start, or after the times changed. */
  private static final int FIRST_TIMINGS = 14;

  /** So many of those meet every filter. */
  private static final int THOROUGH_TIMINGS = 2;

  /** The order is solved again when the window has grown, or been renewed, by this part. */
  private static final double GROWTH_BETWEEN_PLANS = 0.25;

  /** A new order must save this share, or ties would keep the order moving. */
  private static final double LEAST_GAIN = 0.002;

  /** New times that make another order this much cheaper call for new profiles. */
  private static final double UPSET = 0.3;

  private final Lineup lineup;
  private final Costs costs;
  private final SplittableRandom random;
  private final ProfileWindow window = new ProfileWindow(WINDOW);
  private final ChangeDetector detector;
  private Budget budget;
  private int profilesToPlan = FIRST_PLAN;
  private int timingsOwed = FIRST_TIMINGS;
  private int rowsToCheck;
  private int rowsToDraw = 1;
  private long lastThoroughRow;
  private long startRow;

  /** Whether the picked row is timed because the one before left a question open. */
  private boolean urgent;

  private boolean timed;

  public Auto(Lineup lineup, Costs costs, SplittableRandom random) {
    this.lineup = lineup;
    this.costs = costs;
    this.random = random;
    detector = new ChangeDetector(lineup, costs);
    budget = new Budget(outlook(lineup.filters), costs.snapshot(), 0);
    rowsToCheck = detector.rowsToNextReading(0);
  }

  @Override
  public int nextVisit() {
    urgent = timingsOwed > 0 || detector.suspects() != 0;
    int gap = urgent ? 1 : Math.min(rowsToCheck, rowsToDraw);
    rowsToCheck -= gap;
    rowsToDraw -= gap;
    timed = urgent || rowsToCheck == 0 || random.nextDouble() * drawChance() < budget.timingChance;
    return gap;
  }

  @Override
  public boolean timesVisit() {
    return timed;
  }

  @Override
  public void visit(int position, IntPredicate drops) {
    if (timed) {
      time(position, drops);
    } else if (random.nextDouble() * budget.mostChance < budget.chances[position]) {
      profile(position, drops);
    }
    if (rowsToCheck == 0) {
      detector.readCounts();
      rowsToCheck = detector.rowsToNextReading(lineup.rows() - startRow);
    }
    if (detector.isChangeDue()) {
      adapt();
    }
    if (rowsToDraw == 0) {
      rowsToDraw = Sampling.gap(random, drawChance());
    }
  }

  private double drawChance() {
    return budget.mostChance + budget.timingChance;
  }

  @SuppressWarnings("ReturnValueIgnored") // Only the time is wanted, not the answer.
  private void time(int position, IntPredicate drops) {
    lineup.tally();
    boolean thorough =
        timingsOwed > FIRST_TIMINGS - THOROUGH_TIMINGS
            || lineup.rows() - lastThoroughRow > budget.thoroughGap;
    lastThoroughRow = thorough ? lineup.rows() : lastThoroughRow;
    long met = lineup.upTo(position);
    long more = (thorough ? Lineup.all(lineup.size()) : detector.suspects()) & ~met;
    for (long rest = met | more; rest != 0; rest &= rest - 1) {
      int filter = Long.numberOfTrailingZeros(rest);
      if (Sampling.drops(more, filter)) {
        drops.test(filter);
      }
      detector.seeTime(filter, urgent);
    }
    boolean renewed = timingsOwed == 1;
    timingsOwed = Math.max(0, timingsOwed - 1);
    boolean corrected = timingsOwed == 0 && detector.suspects() == 0 && detector.takeCorrection();
    if (renewed || corrected) {
      useNewTimes();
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
    long tried = lineup.upTo(position) | budget.candidates[position];
    window.add(profile, tried, budget.chances[0] / budget.chances[position]);
    if (--profilesToPlan == 0) {
      plan();
    }
  }

  private void plan() {
    window.calibrate(lineup.filters, lineup.takeEnds());
    Outlook greedy = Outlook.greedy(window, costs.snapshot());
    follow(window.size() < Budget.SETTLED ? greedy : refine(greedy));
  }

  /** With few profiles, what this adds to the greedy order is noise. */
  private Outlook refine(Outlook greedy) {
    WindowSolver solver = new WindowSolver(window, costs.snapshot());
    Outlook solved =
        outlook(
            lineup.size() <= WindowSolver.MOST_EXACT
                ? solver.exact()
                : solver.improve(greedy.order));
    // The solver takes a filter that was not tried on a row to pass it, and so can be wrong.
    Outlook best = solved.cost() < greedy.cost() ? solved : greedy;
    Outlook current = outlook(lineup.filters);
    return best.cost() < (1 - LEAST_GAIN) * current.cost() ? best : current;
  }

  private void follow(Outlook next) {
    detector.readCounts();
    // Other rows will be profiled in another order, and while the budget still changes fast.
    if (window.size() < Budget.SETTLED || !Arrays.equals(next.order, lineup.filters)) {
      detector.forgetProfiles();
    }
    lineup.change(next.order);
    budget = new Budget(next, costs.snapshot(), window.size());
    profilesToPlan = Math.max(FIRST_PLAN, (int) (GROWTH_BETWEEN_PLANS * window.size()));
    rowsToDraw = 0;
  }

  private Outlook outlook(int[] order) {
    return Outlook.of(order, window, costs.snapshot());
  }

  private void adapt() {
    boolean ratesChanged = detector.ratesChanged();
    if (detector.timesChanged()) {
      costs.forget();
      timingsOwed = FIRST_TIMINGS;
    }
    detector.acknowledge();
    if (ratesChanged) {
      startOver(lineup.filters);
    }
  }

  /**
   * The profiles are still true. But they are of little use if they left out a filter that now has
   * a chance, or were spread over the rows for a very different order.
   */
  private void useNewTimes() {
    Outlook current = outlook(lineup.filters);
    Outlook best = Outlook.greedy(window, costs.snapshot());
    if (window.size() > 0
        && budget.triesRivals(current)
        && best.cost() > (1 - UPSET) * current.cost()) {
      plan();
      // By then the times rest on more samples.
      profilesToPlan = FIRST_PLAN;
    } else {
      startOver(best.order);
    }
  }

  private void startOver(int[] order) {
    window.clear();
    lineup.takeEnds();
    startRow = lineup.rows();
    rowsToCheck = detector.rowsToNextReading(0);
    follow(outlook(order));
  }
}
