package flowopt.adaptive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineTest {
  @Property(tries = 120, seed = "1")
  void givesTheSameAnswersUnderEveryPolicy(
      @ForAll Policy policy, @ForAll @IntRange(min = 1, max = 64) int size, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Rig rig = new Rig(policy, new Tuning(0.3, 50, 0.9), RowSource.costs(size, random));
    RowSource source = new RowSource(size, true, random);
    long dropped = 0;
    for (int i = 0; i < 3000; i++) {
      long row = i % 5 == 0 ? 0 : source.next(random);
      assertThat(rig.pipeline.passes(rig.filters.show(row))).isEqualTo(row == 0);
      dropped += row == 0 ? 0 : 1;
    }

    assertThat(rig.pipeline.order()).containsExactlyInAnyOrder(IntStream.range(0, size).toArray());
    assertThat(rig.pipeline.rows()).isEqualTo(3000);
    assertThat(IntStream.range(0, size).mapToLong(rig.pipeline::dropped).sum()).isEqualTo(dropped);
  }

  @ParameterizedTest
  @EnumSource(Policy.class)
  void rowThatPassesMeetsEachFilterOnce(Policy policy) {
    Rig rig = new Rig(policy, Rig.EAGER, 1, 10, 100);

    assertThat(rig.run(new long[5000])).isEqualTo(111);
    assertThat(rig.pipeline.tested(2)).isEqualTo(5000);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FIXED")
  void sortsIndependentFiltersByRankAndFollowsAChange(Policy policy) {
    Rig rig = new Rig(policy, new Tuning(0.2, 1000, 0.9), 400, 100, 25);
    rig.run(Rig.drawn(30_000, 0, 1, 2, 3, 4, 5, 6, 7));
    assertThat(rig.pipeline.order()).containsExactly(2, 1, 0);

    rig.run(Rig.drawn(30_000, 0, 1, 1, 1));
    assertThat(rig.pipeline.order()).startsWith(0);
  }

  @Test
  void fixedNeitherLooksNorReorders() {
    Rig rig = new Rig(Policy.FIXED, Rig.EAGER, 100, 1);

    assertThat(rig.run(Rig.drawn(1000, 2, 2))).isEqualTo(101);
    assertThat(rig.pipeline.nanos(0)).isEmpty();
    assertThat(rig.pipeline.reorders()).isZero();
  }

  @ParameterizedTest
  @EnumSource(Policy.class)
  void sameSeedAndClockGiveTheSameRun(Policy policy) {
    SplittableRandom random = new SplittableRandom(3);
    double[] costs = RowSource.costs(8, random);
    long[] rows = new RowSource(8, true, random).rows(20_000, random);

    assertThat(new Rig(policy, Tuning.DEFAULT, costs).run(rows))
        .isEqualTo(new Rig(policy, Tuning.DEFAULT, costs).run(rows));
  }

  @ParameterizedTest
  @EnumSource(Policy.class)
  void survivesAClockThatNeverMoves(Policy policy) {
    Pipeline<Long> pipeline =
        new Pipeline<>(
            3,
            (filter, row) -> (row >>> filter & 1) == 0,
            new Adaptivity(policy, Rig.EAGER, () -> 0, 1));

    Arrays.stream(Rig.drawn(20_000, 4, 4)).forEach(pipeline::passes);

    assertThat(pipeline.order()[0]).isEqualTo(policy == Policy.FIXED ? 0 : 2);
  }

  @Test
  void refusesSizesAndSettingsOutOfRange() {
    assertThatIllegalArgumentException().isThrownBy(() -> new Rig(Policy.AUTO, Rig.EAGER));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Rig(Policy.AUTO, Rig.EAGER, new double[65]));
    assertThatIllegalArgumentException().isThrownBy(() -> new Tuning(0, 10, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> new Tuning(1, 10, 1.1));
  }
}
