package flowopt.differential.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.differential.Xml;
import flowopt.differential.campaign.Trial.Verdict;
import flowopt.differential.draft.DataSet;
import flowopt.differential.kettle.Site;
import flowopt.differential.recipes.Groups;
import flowopt.ktr.Flow;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferentialTest {
  private static final int FIRST_SEED = 0;
  private static final int FLOWS = 40;

  @TempDir Path folder;

  /** To keep a failing pair, run {@code benchmarks/differential 1 SEED}. */
  @Test
  void randomFlowsKeepTheirOutput() throws Exception {
    Tally tally =
        new Campaign(folder, flow -> flow, System.out::println)
            .run(LongStream.range(FIRST_SEED, FIRST_SEED + FLOWS));

    assertThat(tally.with(Verdict.FAULT)).as(tally.report()).isEmpty();
    assertThat(tally.with(Acceleration.Verdict.FAULT)).isEmpty();
    assertThat(tally.with(Verdict.SAME)).as(tally.report()).hasSizeGreaterThan(FLOWS / 3);
    assertThat(tally.with(Verdict.SAME)).flatMap(Trial::moves).contains("FuseAdaptively");
    assertThat(tally.comparisonsOn(DataSet.LARGE)).anyMatch(Comparison::spilled);
  }

  @Test
  void aNegatedFilterIsCaught() throws Exception {
    assertThat(planted("<negated>N", "<negated>Y", 6).with(Verdict.FAULT)).isNotEmpty();
  }

  /** Today's rows fit, so only the large data set can show it. */
  @Test
  void aSortThatFailsOnceItSpillsIsCaught() throws Exception {
    Tally tally = planted(Groups.SCRATCH, Xml.tags("directory", "none://"), 12);

    assertThat(tally.with(Verdict.FAULT))
        .extracting(Trial::detail)
        .anyMatch(detail -> detail.startsWith("data 'large' spills"));
  }

  private Tally planted(String right, String wrong, int flows) throws Exception {
    UnaryOperator<Flow> tamper =
        flow -> {
          String xml = new String(flow.toBytes(), StandardCharsets.UTF_8).replace(right, wrong);
          return Flow.parse(flow.source(), xml.getBytes(StandardCharsets.UTF_8));
        };
    LongStream seeds = LongStream.iterate(0, seed -> seed + 1);
    return new Campaign(folder, tamper, finding -> {})
        .run(seeds.filter(seed -> Site.of(seed) == Site.PLAIN).limit(flows));
  }
}
