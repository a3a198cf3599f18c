package flowopt.analysis;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

class WaitsTest {
  private static final Step FORK = copying(csv("in", ORDERS));

  private static List<String> risks(Flow flow) {
    return Analysis.of(flow).waits().rings().stream().map(Object::toString).toList();
  }

  @Test
  void findsALookupThatSharesItsSource() {
    Step other = select("other", "customer region:boss");
    Step self = lookup("self", "other", "customer", "boss");

    assertThat(risks(flow("in > self > out; in > other > self", FORK, other, self)))
        .containsExactly("rows split at 'in' and rejoin at 'self'");
    assertThat(
            risks(
                flow(
                    "in > sort > self > out; in > other > self",
                    FORK,
                    other,
                    self,
                    sort("sort", "id"))))
        .isEmpty();
  }

  @Test
  void findsAJoinUnlessBothSidesAreSorted() {
    Step join = join("join", "INNER", "a", "b", "id");
    String paths = "in > a > join > out; in > b > join";

    assertThat(risks(flow(paths, FORK, sort("a", "id"), dummy("b"), join))).hasSize(1);
    assertThat(risks(flow(paths, FORK, sort("a", "id"), sort("b", "id"), join))).isEmpty();
  }

  @Test
  void findsAnAppendButNotAPlainUnion() {
    String paths = "in > a > both > out; in > b > both";

    assertThat(risks(flow(paths, FORK, dummy("a"), dummy("b"), append("both", "a", "b"))))
        .hasSize(1);
    assertThat(risks(flow(paths, FORK, dummy("a"), dummy("b"), dummy("both")))).isEmpty();
    assertThat(risks(flow("in > a > out; in > b > out", FORK, dummy("a"), dummy("b")))).isEmpty();
  }

  @Test
  void acceptsOneTableThatFeedsTwoLookups() {
    Step names = copying(csv("names", "customer:String name:String city:String"));

    assertThat(
            risks(
                flow(
                    "in > look > again > out; names > look; names > again",
                    names,
                    lookup("again", "names", "customer", "city"))))
        .isEmpty();
  }

  @Test
  void tightensTheHopsThatMustHoldTheRowsOfAnAwaitedStep() {
    Flow flow =
        flow(
            "in > a > wait > both > out; names > b > both; other > c",
            dummy("a"),
            dummy("b"),
            dummy("c"),
            csv("other", ORDERS),
            step("wait", "BlockUntilStepsFinish", "steps/step/name=names"),
            append("both", "wait", "b"));

    assertThat(tightHops(flow)).containsExactly("b > both", "names > b");
    Step onOwnInput = step("wait", "BlockUntilStepsFinish", "steps/step/name=in");
    assertThat(tightHops(flow("in > a > wait > out", dummy("a"), onOwnInput)))
        .containsExactly("a > wait", "in > a");
  }

  private static List<String> tightHops(Flow flow) {
    Waits waits = Analysis.of(flow).waits();
    return flow.hops().stream().filter(waits::isTight).map(Object::toString).sorted().toList();
  }
}
