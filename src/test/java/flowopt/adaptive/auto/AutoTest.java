package flowopt.adaptive.auto;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.CountedFilters;
import flowopt.adaptive.Hindsight;
import flowopt.adaptive.Pipeline;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Rig;
import flowopt.adaptive.RowSource;
import flowopt.adaptive.Tuning;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AutoTest {
  private static Rig rig(double... costs) {
    return new Rig(Policy.AUTO, Tuning.DEFAULT, costs);
  }

  @Property(tries = 8, seed = "1")
  void staysCloseToTheBestOrderOfEachPhase(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] costs = RowSource.costs(8, random);
    Rig rig = rig(costs);
    for (int phase = 0; phase < 3; phase++) {
      long[] rows = new RowSource(8, true, random).rows(100_000, random);
      double best = Hindsight.cost(Hindsight.bestOrder(rows, costs), rows, costs);

      assertThat(rig.run(rows)).isLessThan(1.05 * best);
    }
  }

  @Test
  void spendsUnderOnePercentOnASteadyStream() {
    SplittableRandom random = new SplittableRandom(5);
    Rig rig = rig(RowSource.costs(8, random));
    long[] rows = new RowSource(8, true, random).rows(500_000, random);
    for (int pass = 0; pass < 4; pass++) {
      rig.run(rows);
    }

    assertThat(rig.filters.spent()).isLessThan(1.01 * rig.filters.needed());
  }

  @Test
  void noticesAFilterThatGotBetterOnlyOnRowsThatNeverReachIt() {
    Rig rig = rig(1000, 300);
    rig.run(Rig.drawn(300_000, 0, 1, 1));
    assertThat(rig.pipeline.order()).containsExactly(0, 1);

    rig.run(Rig.drawn(30_000, 0, 3, 3));
    assertThat(rig.pipeline.order()).containsExactly(1, 0);
  }

  @Test
  void noticesAChangeOfCostsAlone() {
    Rig rig = rig(100, 400);
    rig.run(Rig.drawn(300_000, 0, 1, 2, 3));

    rig.filters.setCosts(new double[] {1600, 400});
    rig.run(Rig.drawn(10_000, 0, 1, 2, 3));

    assertThat(rig.pipeline.order()).containsExactly(1, 0);
  }

  @Property(tries = 4, seed = "2")
  void staysCloseToTheBestOrderWhenOnlyTheCostsOfManyFiltersChange(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] rows = new RowSource(24, true, random).rows(200_000, random);
    Rig rig = rig(new double[24]);
    double spent = 0;
    double best = 0;
    for (int phase = 0; phase < 3; phase++) {
      double[] costs = RowSource.costs(24, random);
      rig.filters.setCosts(costs);
      spent += rig.run(rows);
      best += Hindsight.cost(Hindsight.greedy(rows, costs), rows, costs);
    }

    assertThat(spent).isLessThan(1.05 * best);
  }

  @Test
  void keepsItsProfilesWhenEveryFilterSlowsDownAlike() {
    long[] rows = Rig.drawn(200_000, 0, 1, 2, 3, 4, 5, 6, 7);
    Rig rig = rig(200, 201, 202);
    rig.run(rows);
    long toLearn = rig.pipeline.reorders();

    rig.filters.setCosts(new double[] {600, 603, 606});
    rig.run(Arrays.copyOf(rows, 10_000));

    assertThat(rig.pipeline.nanos(1)).hasValue(603);
    // Learning anew would move filters that are so nearly equal back and forth.
    assertThat(toLearn).isGreaterThan(3);
    assertThat(rig.pipeline.reorders() - toLearn).isLessThanOrEqualTo(1);
  }

  @Test
  void triesAFilterThatWasTooSlowToConsiderOnceItIsQuick() {
    long[] rows = Rig.drawn(200_000, 0, 3, 3, 2, 2, 3);
    Rig rig = rig(100, 5000);
    rig.run(rows);
    assertThat(rig.pipeline.order()).containsExactly(0, 1);

    rig.filters.setCosts(new double[] {100, 120});
    rig.run(Arrays.copyOf(rows, 10_000));

    assertThat(rig.pipeline.order()).containsExactly(1, 0);
  }

  @Test
  void spendsLittleOnFiltersWhoseTimeDependsOnTheRow() {
    SplittableRandom random = new SplittableRandom(1);
    Rig rig = rig(100, 100, 100);
    for (long row : Rig.drawn(1_000_000, 0, 0, 1, 2, 4)) {
      rig.filters.setCosts(
          new double[] {random.nextInt(10) == 0 ? 3000 : 50, random.nextBoolean() ? 900 : 30, 400});
      rig.pipeline.passes(rig.filters.show(row));
    }

    assertThat(rig.filters.spent()).isLessThan(1.01 * rig.filters.needed());
  }

  @Test
  void takesAJitteryClockForNoChange() {
    CountedFilters filters = new CountedFilters(new double[] {10, 10, 10}, 60);
    AtomicLong jitter = new AtomicLong();
    AtomicLong delay = new AtomicLong();
    long[] rows = Rig.drawn(2_000_000, 0, 0, 0, 1, 2, 4);
    LongSupplier clock = () -> filters.getAsLong() + delay.addAndGet(jitter.get());
    Pipeline<CountedFilters> pipeline =
        new Pipeline<>(3, filters, new Adaptivity(Policy.AUTO, Tuning.DEFAULT, clock, 1));
    Rig steady = rig(10, 10, 10);

    for (int i = 0; i < rows.length; i++) {
      jitter.set(i / 100_000 % 2 * 150);
      pipeline.passes(filters.show(rows[i]));
    }
    steady.run(rows);

    assertThat(pipeline.extraTests()).isLessThan(2 * steady.pipeline.extraTests());
  }

  @Test
  void averagesBurstsThatAreTooShortToChase() {
    long[] rows = new long[2_000_000];
    SplittableRandom random = new SplittableRandom(1);
    for (int start = 0; start < rows.length; start += 100) {
      Arrays.fill(rows, start, start + 100, random.nextInt(5) == 0 ? 2 : 4);
    }
    double[] costs = {100, 100, 100};

    assertThat(rig(costs).run(rows))
        .isLessThan(1.05 * Hindsight.cost(new int[] {2, 1, 0}, rows, costs));
  }
}
