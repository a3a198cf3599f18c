package flowopt.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jgrapht.alg.TransitiveClosure;
import org.jgrapht.alg.TransitiveReduction;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleDirectedGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecedenceTest {
  @Property(tries = 200, seed = "1")
  void closesAndReducesAsJGraphTDoes(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int size = random.nextInt(2, 70);
    int[][] pairs =
        IntStream.range(0, random.nextInt(3 * size))
            .mapToObj(
                i ->
                    random
                        .ints(0, size)
                        .distinct()
                        .limit(2)
                        .sorted()
                        .map(task -> task * 71 % size)
                        .toArray())
            .toArray(int[][]::new);
    Precedence precedence = Precedence.ofPairs(size, pairs);
    var graph = new SimpleDirectedGraph<Integer, DefaultEdge>(DefaultEdge.class);
    IntStream.range(0, size).forEach(graph::addVertex);
    Arrays.stream(pairs).forEach(pair -> graph.addEdge(pair[0], pair[1]));

    TransitiveClosure.INSTANCE.closeSimpleDirectedGraph(graph);
    assertThat(precedence.pairCount()).isEqualTo(graph.edgeSet().size());
    assertThat(graph.edgeSet())
        .allMatch(
            edge -> precedence.requires(graph.getEdgeSource(edge), graph.getEdgeTarget(edge)));

    TransitiveReduction.INSTANCE.reduce(graph);
    for (int task = 0; task < size; task++) {
      assertThat(precedence.parents(task))
          .isEqualTo(
              graph.incomingEdgesOf(task).stream()
                  .mapToInt(graph::getEdgeSource)
                  .sorted()
                  .toArray());
    }
  }

  @Test
  void startsFromTheUsersOrderAsFarAsItIsLegal() {
    assertThat(Flows.letters(Flows.precedence(4, "ac").initialOrder())).isEqualTo("abcd");
    assertThat(Flows.letters(Flows.precedence(4, "ca").initialOrder())).isEqualTo("bcad");
  }

  @ParameterizedTest
  @CsvSource({"cab, false", "acb, true", "ac, false", "aac, false", "abcd, false"})
  void allowsOnlyWholeLegalOrders(String order, boolean legal) {
    assertThat(Flows.precedence(3, "ac").allows(Flows.order(order))).isEqualTo(legal);
  }

  @ParameterizedTest
  @CsvSource({"bb, b", "ab ba, ab", "ab bc cd db de, bcd", "ab bc cd de ae ea, ae"})
  void namesTheTasksOfACycleInOrder(String pairs, String cycle) {
    assertThatThrownBy(() -> Flows.precedence(5, pairs))
        .isInstanceOfSatisfying(
            CycleException.class, e -> assertThat(Flows.letters(e.tasks())).isEqualTo(cycle));
  }
}
