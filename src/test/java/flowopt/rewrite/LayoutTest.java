package flowopt.rewrite;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.filter;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.testing.Sketch;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static List<Integer> xs(Flow flow, String... steps) {
    return Stream.of(steps).map(name -> flow.step(name).x()).toList();
  }

  @Test
  void exchangesPlacesAndTakesTheLookupSideAlong() {
    Flow flow = flow("in > look > keep > out; names > look", filter("keep", "region = north"));

    Flow result = Sketch.optimized(flow);

    assertThat(xs(result, "in", "keep", "look", "out"))
        .isEqualTo(xs(flow, "in", "look", "keep", "out"));
    assertThat(result.step("names").x() - result.step("look").x())
        .isEqualTo(flow.step("names").x() - flow.step("look").x());
  }

  @Test
  void makesRoomInTheLineForANewStep() {
    Flow result =
        Sketch.optimized(
            flow(
                "in > look > keep > out; names > look",
                filter("keep", "name = Ada AND region = north")));

    assertThat(xs(result, "in", "Filter region", "look", "keep", "out"))
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(Stream.of("Filter region", "look", "keep", "out").map(name -> result.step(name).y()))
        .containsOnly(result.step("in").y());
    assertThat(result.step("look").x() - result.step("Filter region").x()).isGreaterThan(100);
  }

  @Test
  void changesOnlyHopsAndPositions() {
    Flow flow = flow("in > look > keep > out; names > look", filter("keep", "region = north"));
    List<String> before = new String(flow.toBytes(), UTF_8).lines().toList();

    List<String> after = new String(Sketch.optimized(flow).toBytes(), UTF_8).lines().toList();

    assertThat(after).hasSameSizeAs(before);
    assertThat(
            IntStream.range(0, after.size())
                .filter(i -> !after.get(i).equals(before.get(i)))
                .mapToObj(after::get))
        .hasSizeBetween(3, 8)
        .allMatch(line -> line.matches("\\s*<(from|to|xloc)>.*"));
  }
}
