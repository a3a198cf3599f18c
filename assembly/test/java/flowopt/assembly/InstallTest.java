package flowopt.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class InstallTest {
  @TempDir Path folder;

  @Test
  void panRunsTheSampleAndThePapersOrderAlikeWithThePluginInstalled() throws Exception {
    assumeTrue(Zip.HAS_PLUGIN, "no PDI");
    Shell shell = new Shell(folder);
    Path pdi = folder.resolve("pdi");
    Zip.copy(Path.of("..").resolve(System.getProperty("pdi.home")), pdi);

    Shell.Result install =
        shell.run(Zip.unpackInto(folder).resolve("flowopt"), "install", "--pdi", pdi);

    assertThat(install.code()).as(install.err()).isZero();
    Path installed = pdi.resolve("plugins/flowopt");
    assertThat(installed.resolve("flowopt")).isExecutable();
    Path report =
        report(shell, pdi, installed.resolve("sample-transformations/twitter-sentiment.ktr"));
    assertThat(Files.readAllLines(report))
        .hasSize(73)
        .startsWith(
            "region;product_id;tweet_date;avg_sentiment;total_sales;campaign;campaign_region");
    assertThat(report(shell, pdi, Path.of("../benchmarks/twitter/paper-optimal.ktr")))
        .hasSameBinaryContentAs(report);
  }

  private Path report(Shell shell, Path pdi, Path flow) throws Exception {
    Path output = folder.resolve("output of " + flow.getFileName());
    Shell.Result pan =
        shell.run(
            pdi.resolve("pan.sh"),
            "-file=" + flow.toRealPath(),
            "-level=Minimal",
            "-param:OUTPUT_DIR=" + output);
    assertThat(pan.code()).as(pan.out() + pan.err()).isZero();
    return output.resolve("twitter-report.txt");
  }
}
