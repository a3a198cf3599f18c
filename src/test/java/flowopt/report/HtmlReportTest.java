package flowopt.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.optimizer.Explanation;
import flowopt.testing.Programs;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  /** Run by Chromium on a copy of the page. It leaves its findings in the title. */
  private static final String INSPECTION =
      """
      <script>
      const all = (selector, root = document) => [...root.querySelectorAll(selector)];
      const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
          && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
      let overlaps = 0, clipped = 0;
      for (const svg of all('svg')) {
        const frame = svg.getBoundingClientRect();
        const boxes = all('text', svg).map(text => text.getBoundingClientRect());
        boxes.forEach((a, i) => overlaps += boxes.slice(0, i).filter(b => meet(a, b)).length);
        clipped += boxes.filter(a => a.left < frame.left || a.right > frame.right).length;
      }
      const page = document.documentElement;
      document.title = `diagrams=${all('svg').length} rows=${all('td.bars').length}`
          + ` overlaps=${overlaps} clipped=${clipped} images=${all('img').length}`
          + ` overflows=${page.scrollWidth > page.clientWidth}`
          + ` loaded=${performance.getEntriesByType('resource').length}`;
      </script>
      """;

  private static String page(Flow flow) {
    return new String(HtmlReport.of(new Explanation(Sketch.plan(flow)), Audience.COMMAND), UTF_8);
  }

  @Test
  void tellsTheMoveItsSavingAndThatNothingWasChecked() {
    assertThat(page(Showcase.small()))
        .containsSubsequence("Not checked", "Changes", "'keep'", "Before", "<svg", "After", "<svg")
        .contains("Saves ", "bottleneck", "Steps that stay put")
        .doesNotContain("<script", "http:", "https:", "NaN");
  }

  @Test
  void givesTheReasonForARefusal() {
    Flow flow =
        Sketch.flow("in > look > keep > out; names > look", Steps.filter("keep", "name = Ann"));
    assertThat(page(flow))
        .contains("Nothing to gain", "'look' before 'keep': ")
        .containsOnlyOnce("<svg");
  }

  @Test
  void givesAdviceOnAQueryOnce() {
    Flow flow =
        Sketch.flow("in > keep > out", Steps.query("in"), Steps.filter("keep", "amount = 5"));
    assertThat(page(flow)).containsOnlyOnce("WHERE clause").doesNotContain("assert a fact");
  }

  @Test
  void describesAFlowWithoutSteps() {
    assertThat(page(Flow.parse("empty.ktr", "<transformation/>".getBytes(UTF_8))))
        .contains("<h1>empty.ktr</h1>")
        .doesNotContain("NaN");
  }

  @Test
  void namesStayText() {
    assertThat(page(Showcase.crowd()))
        .contains("&#60;img src=x&#62; R&#38;D &#34;{0}&#34; 100%s", "顧客別")
        .doesNotContain("<img");
  }

  @Test
  void chromiumShowsTheSampleCleanly(@TempDir Path folder) throws Exception {
    int steps = Showcase.sample().steps().size();
    assertThat(inspect(page(Showcase.sample()), folder))
        .isEqualTo(
            "diagrams=2 rows=" + steps + " overlaps=0 clipped=0 images=0 overflows=false loaded=0");
  }

  @Test
  void chromiumShowsAHundredLongNamesCleanly(@TempDir Path folder) throws Exception {
    assertThat(inspect(page(Showcase.crowd()), folder))
        .isEqualTo("diagrams=2 rows=100 overlaps=0 clipped=0 images=0 overflows=false loaded=0");
  }

  private static String inspect(String page, Path folder) throws Exception {
    List<String> command = new ArrayList<>(List.of(Programs.require("chromium", "google-chrome")));
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1000,800",
            "--user-data-dir=" + folder.resolve("profile"),
            "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    String scriptable = page.replaceFirst("<meta http-equiv[^>]*>", "") + INSPECTION;
    command.add(Files.writeString(folder.resolve("page.html"), scriptable).toUri().toString());
    Path dom = folder.resolve("dom.html");
    Process chromium =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(chromium.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      chromium.destroyForcibly();
    }
    String shown = Files.readString(dom);
    return shown.substring(
        shown.indexOf("<title>") + "<title>".length(), shown.indexOf("</title>"));
  }
}
