package flowopt.optimizer.auto;

import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.Profile;
import flowopt.profile.store.RecordedRun;
import flowopt.testing.Sketch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogbookTest {
  private static final String ORIGINAL = "in > slow > keep > out";
  private static final String PLAN = "in > keep > slow > out";
  private static final Flow FLOW =
      Sketch.flow(
          ORIGINAL,
          with(script("slow", "var twice = id * 2;", "twice"), "description=${PIN}"),
          filter("keep", "region = hunter2"));

  private Nights nights;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    nights = new Nights(folder, FLOW);
    nights.micros.put("slow", 5.0);
    nights.shares.put("region", 0.1);
    nights.variables.put("PIN", "swordfish");
  }

  private void edit(String pattern, String replacement) throws Exception {
    Files.writeString(
        nights.entry, Files.readString(nights.entry).replaceFirst(pattern, replacement));
  }

  @Test
  void autoPlansFromWhatRecordKept() throws Exception {
    nights.open().finish(nights.figures(), false);
    assertThat(nights.log).isEmpty();
    assertThat(nights.auto()).isEqualTo(PLAN);
  }

  @Test
  void theStoreHoldsNoConstantAndNoVariablesValue() throws Exception {
    assertThat(nights.auto(2)).endsWith(PLAN);
    assertThat(nights.entry).content().contains("PIN").doesNotContain("hunter2", "swordfish");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\0\0\0\0", "[1]", "{\"format\": \"flowopt-runs\", \"vers"})
  void aDamagedEntryIsReplaced(String content) throws Exception {
    Files.writeString(nights.entry, content);
    assertThat(nights.auto()).isEqualTo(ORIGINAL);
    assertThat(nights.logged()).containsOnlyOnce("is damaged");
    assertThat(nights.auto()).isEqualTo(PLAN);
  }

  @Test
  void aChangedPatchIsNeverRun() throws Exception {
    nights.auto();
    edit("\"patch\": \\[", "$0\"2+1\",");
    assertThatThrownBy(nights::start).hasMessageContaining("checksum");
    assertThat(nights.order()).isEqualTo(ORIGINAL);
    assertThat(nights.auto(2)).containsExactly(ORIGINAL, PLAN);
  }

  @Test
  void aFlowThatDoesNotSurviveItsXmlGetsNoPlan() throws Exception {
    nights.open().finish(nights.figures(), false);
    Logbook.Installer lossy =
        new Logbook.Installer() {
          @Override
          public void rehearse(String xml) {
            throw new IllegalStateException("lossy");
          }

          @Override
          public void install(String xml) {
            throw new AssertionError("installed");
          }
        };
    assertThatThrownBy(() -> nights.open().start(lossy)).hasMessage("lossy");
  }

  @Test
  void aLaterVersionsEntryIsLeftAlone() throws Exception {
    nights.auto();
    edit("\"version\": 1", "\"version\": 2");
    String later = Files.readString(nights.entry);
    assertThatThrownBy(nights::start).hasMessageContaining("has version 2, not 1");
    assertThat(nights.entry).hasContent(later);
  }

  @Test
  void aRunThatAParallelOneHasOvertakenDecidesNothing() throws Exception {
    nights.auto();
    Logbook late = nights.start();
    RecordedRun slow = nights.figures();
    slow.wallNanos *= 100;
    nights.start().fail();
    late.finish(slow, true);
    assertThat(nights.auto(2)).containsExactly(ORIGINAL, PLAN);
  }

  @Test
  void versionOneIsStillRead() throws Exception {
    Files.copy(Path.of(getClass().getResource("version-1.runs.json").toURI()), nights.entry);
    Profile profile = Logbook.profileIn(nights.entry, Analysis.of(FLOW));
    assertThat(profile.of(FLOW.step("keep")).orElseThrow().rows().written()).isEqualTo(100_000);
    assertThat(nights.auto()).isEqualTo(PLAN);
    assertThat(nights.logged()).doesNotContain("afresh", "Made a new plan");
  }
}
