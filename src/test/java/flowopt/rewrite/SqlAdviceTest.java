package flowopt.rewrite;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.sequence;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import org.junit.jupiter.api.Test;

class SqlAdviceTest {
  @Test
  void namesTheTermsThatReadOnlyTheQuerysColumns() {
    Flow flow =
        flow(
            "in > look > keep > out; names > look",
            query("in"),
            filter("keep", "region = north AND name = Ada"));

    assertThat(SqlAdvice.of(start(flow)))
        .singleElement()
        .asString()
        .startsWith(
            "The query of 'in' could test 'region' as 'keep' does. It would fetch 90% fewer rows");
  }

  @Test
  void saysNothingOfAFilterBehindACounter() {
    assertThat(
            SqlAdvice.of(
                start(
                    flow(
                        "in > count > keep > out",
                        query("in"),
                        sequence("count", "n"),
                        filter("keep", "region = north")))))
        .isEmpty();
  }
}
