package flowopt.adaptive.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import flowopt.adaptive.join.NestedLoopJoin.Row;
import flowopt.adaptive.join.NestedLoopJoin.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MultiwayJoinTest {
  private static MultiwayJoin<Long> join(int streams, Extent extent) {
    return new MultiwayJoin<>(
        Collections.nCopies(streams, extent),
        new Adaptivity(Policy.AUTO, Tuning.DEFAULT, () -> 0, 1));
  }

  @Property(tries = 150, seed = "1")
  void equalsANestedLoopJoinInAnyProbingOrder(
      @ForAll Policy policy,
      @ForAll @IntRange(min = 2, max = 5) int streams,
      @ForAll boolean timed,
      @ForAll long seed) {
    NestedLoopJoin expected = NestedLoopJoin.random(seed, streams, timed);
    SplittableRandom noise = new SplittableRandom(seed);
    MultiwayJoin<Row> join =
        new MultiwayJoin<>(
            expected.windows().stream().map(Window::extent).toList(),
            new Adaptivity(policy, new Tuning(1, 5, 1), () -> noise.nextInt(1000), seed));
    List<Iterator<Row>> sources = expected.streams().stream().map(List::iterator).toList();
    Arrivals arrivals = new Arrivals(streams);
    Row[] waiting = new Row[streams];
    IntConsumer read =
        stream -> {
          if (sources.get(stream).hasNext()) {
            waiting[stream] = sources.get(stream).next();
            assertThat(arrivals.offer(stream, waiting[stream].time())).isTrue();
          } else {
            arrivals.end(stream);
          }
        };
    IntStream.range(0, streams).forEach(read);
    List<List<Row>> results = new ArrayList<>();
    while (arrivals.hasNext()) {
      Row row = waiting[arrivals.next()];
      join.add(row.stream(), row.key(), row.time(), row, rows -> results.add(List.copyOf(rows)));
      read.accept(row.stream());
    }

    assertThat(results).isEqualTo(expected.results());
  }

  @Test
  void eachStreamLearnsWhichWindowDropsItsRows() {
    MultiwayJoin<Long> join = join(4, Extent.ofRows(10));
    for (long time = 0; time < 2000; time++) {
      for (int stream = 0; stream < 4; stream++) {
        join.add(stream, stream == 2 ? -1 : time % 5, time, time, rows -> true);
      }
    }

    assertThat(join.probingOrder(0)).startsWith(2);
    assertThat(join.probingOrder(3)).startsWith(2);
    assertThat(join.probeCount(0)).isLessThan(2300);
  }

  @Test
  void timesAtBothEndsOfTheRangeAreFarApart() {
    MultiwayJoin<Long> join = join(2, Extent.ofTime(10));
    List<List<Long>> results = new ArrayList<>();

    join.add(0, "key", Long.MIN_VALUE, 1L, results::add);
    join.add(1, "key", Long.MAX_VALUE, 2L, results::add);

    assertThat(results).isEmpty();
  }

  @Test
  void stopsBuildingResultsWhenAsked() {
    MultiwayJoin<Long> join = join(2, Extent.ofRows(100));
    for (long row = 0; row < 100; row++) {
      join.add(0, "key", 0, row, rows -> true);
    }
    List<Long> seen = new ArrayList<>();

    join.add(1, "key", 0, -1L, rows -> seen.add(rows.get(0)) && seen.size() < 3);

    assertThat(seen).containsExactly(0L, 1L, 2L);
  }

  @Test
  void refusesTimeThatGoesBack() {
    Arrivals arrivals = new Arrivals(2);
    MultiwayJoin<Long> join = join(2, Extent.ofRows(1));
    arrivals.offer(0, 5);
    join.add(0, "key", 5, 0L, rows -> true);

    assertThat(arrivals.offer(0, 4)).isFalse();
    assertThatIllegalArgumentException().isThrownBy(() -> join.add(1, "key", 4, 0L, rows -> true));
  }
}
