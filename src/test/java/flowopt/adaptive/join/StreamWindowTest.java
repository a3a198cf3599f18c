package flowopt.adaptive.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StreamWindowTest {
  private record Row(int number, Integer key, long time) {}

  /** Few hashes make keys collide, and few numbers run out many times. */
  @Property(tries = 200, seed = "1")
  void findsWhatASearchOfTheRecentRowsFinds(
      @ForAll boolean timed,
      @ForAll @IntRange(min = 1, max = 70) int extent,
      @ForAll @IntRange(min = 1, max = 60) int keys,
      @ForAll @IntRange(min = 1, max = 60) int hashes,
      @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StreamWindow<Row> window =
        new StreamWindow<>(timed ? Extent.ofTime(extent) : Extent.ofRows(extent), 150);
    List<Row> recent = new ArrayList<>();
    long time = -100;
    for (int number = 0; number < 500; number++) {
      Integer key = random.nextInt(10) == 0 ? null : random.nextInt(keys);
      recent.add(new Row(number, key, time));
      window.add(key, key == null ? 0 : -(key % hashes), time, recent.get(recent.size() - 1));
      time += random.nextInt(100) == 0 ? 50 : random.nextInt(3);
      while (timed
          ? !recent.isEmpty() && time - recent.get(0).time() > extent
          : recent.size() > extent) {
        recent.remove(0);
      }
      Integer sought = random.nextInt(keys);
      List<Row> expected = recent.stream().filter(row -> sought.equals(row.key())).toList();

      assertThat(window.contains(sought, -(sought % hashes), time)).isEqualTo(!expected.isEmpty());
      if (random.nextBoolean()) {
        List<Row> found = new ArrayList<>();
        window.find(sought, -(sought % hashes), time, found);
        assertThat(found).isEqualTo(expected);
      }
    }
  }

  @Test
  void pairsOfSmallNumbersSeldomShareAHash() {
    Set<Integer> packed = new HashSet<>();
    Set<Integer> listed = new HashSet<>();
    for (long high = 0; high < 200; high++) {
      for (long low = 0; low < 200; low++) {
        packed.add(StreamWindow.hash(high << Integer.SIZE | low));
        listed.add(StreamWindow.hash(List.of(high, low)));
      }
    }

    assertThat(List.of(packed.size(), listed.size())).allMatch(count -> count > 39_900);
  }

  @Test
  void forgetsRowsAndNeedsNoMoreRoomThanTheyTake() {
    for (Extent extent : List.of(Extent.ofRows(32), Extent.ofTime(31))) {
      StreamWindow<Long> window = new StreamWindow<>(extent);
      for (long time = 0; time < 1000; time++) {
        window.add(time, Long.hashCode(time), time, time);
      }

      assertThat(window.size()).isEqualTo(32);
      assertThat(window.capacity()).isEqualTo(32);
    }
  }
}
