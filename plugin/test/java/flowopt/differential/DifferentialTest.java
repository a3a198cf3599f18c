package flowopt.differential;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.differential.Trial.Verdict;
import flowopt.ktr.Flow;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferentialTest {
  private static final int FLOWS = 120;

  @TempDir Path folder;

  /** To keep a failing pair, run {@code benchmarks/differential 1 SEED}. */
  @Test
  void randomFlowsKeepTheirOutput() throws InterruptedException, ExecutionException {
    Campaign campaign = new Campaign(0, FLOWS, folder, flow -> flow);

    assertThat(campaign.with(Verdict.FAULT)).as(campaign.report()).isEmpty();
    assertThat(campaign.with(Verdict.SAME)).as(campaign.report()).hasSizeGreaterThan(FLOWS / 2);
    assertThat(campaign.with(Verdict.SAME)).flatMap(Trial::moves).contains("FuseAdaptively");
  }

  @Test
  void aPlantedFaultIsCaught() throws InterruptedException, ExecutionException {
    Campaign campaign = new Campaign(0, 8, folder, DifferentialTest::withFiltersNegated);

    assertThat(campaign.with(Verdict.FAULT)).isNotEmpty();
  }

  private static Flow withFiltersNegated(Flow flow) {
    String xml = new String(flow.toBytes(), StandardCharsets.UTF_8);
    return Flow.parse(
        flow.source(), xml.replace("<negated>N", "<negated>Y").getBytes(StandardCharsets.UTF_8));
  }
}
