package flowopt.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
  /** The flow of version-1.profile.json. Files of that version must stay readable. */
  private static RunnableFlow sketch(String test, String trueTarget) {
    return new RunnableFlow()
        .lazyCsv("in", "in.csv", "id:Integer")
        .filter("keep", test, trueTarget, "rest")
        .step("rest", "Dummy", "")
        .write("out", "out");
  }

  private final Flow flow = sketch("id < 5", "out").flow();

  private static String fixture() throws IOException {
    try (InputStream in = ProfileTest.class.getResourceAsStream("version-1.profile.json")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static Profile parse(String json) {
    return Profile.parse("p.json", json.getBytes(UTF_8));
  }

  @Test
  void versionOneIsReadAndWrittenBackWithOnlyItsVersionChanged() throws IOException {
    Profile profile = parse(fixture());
    StepProfile keep = profile.of(flow.step("keep")).orElseThrow();

    assertThat(profile.sample()).hasValue(100_000);
    assertThat(keep.rows().in()).isEqualTo(1_000_000);
    assertThat(keep.rows().out()).isEqualTo(Map.of("out", 200_000.0, "rest", 800_000.0));
    assertThat(keep.rows().basis()).isEqualTo(Basis.ESTIMATED);
    assertThat(keep.times().cpuNanosPerRow()).isEqualTo(210.5);
    assertThat(keep.fullWallNanos()).isEqualTo(300_000 + 220 * 1e6);
    assertThat(keep.columns()).hasToString("[id:Integer[LAZY]]");
    assertThat(profile.jointCounts().get(0).rowsByPassMask()).isEqualTo(Map.of(0L, 7L, 3L, 5L));
    assertThat(new String(profile.toBytes(), UTF_8))
        .isEqualTo(fixture().replace("\"version\": 1", "\"version\": 2"));
  }

  @Test
  void aByteOrderMarkAndCrlfChangeNothing() throws IOException {
    assertThat(parse("\uFEFF" + fixture().replace("\n", "\r\n")).toBytes())
        .isEqualTo(parse(fixture()).toBytes());
  }

  @Test
  void stalenessIsNoticedStepByStep() throws IOException {
    Profile profile = parse(fixture());
    Flow edited = sketch("id < 6", "out").number("new", "n").flow();

    assertThat(profile.staleOrMissing(flow)).isEmpty();
    assertThat(profile.of(flow.step("out"))).isEmpty();
    assertThat(profile.staleOrMissing(edited)).map(Step::name).containsExactly("keep", "new");
    assertThat(profile.of(edited.step("keep"))).isEmpty();
    assertThat(profile.of(edited.step("in"))).isPresent();
  }

  @Test
  void rowCountsFollowARewiredHop() throws IOException {
    Profile profile = parse(fixture());
    Flow rewired = sketch("id < 5", "new").number("new", "n").flow();
    Step in = rewired.step("in");
    Step keep = rewired.step("keep");
    StepRows rows = profile.of(keep).orElseThrow().rows();

    assertThat(rows.onHop(keep, rewired.step("new"))).hasValue(200_000);
    assertThat(rows.onHop(keep, rewired.step("rest"))).hasValue(800_000);
    assertThat(rows.onHop(keep, in)).isEmpty();
    assertThat(profile.of(in).orElseThrow().rows().onHop(in, rewired.step("new"))).hasValue(1e6);
  }

  @Test
  void copiesLeaveTheOriginalAlone() throws IOException {
    Profile profile = parse(fixture());

    assertThat(profile.withJointCounts(List.of()).jointCounts()).isEmpty();
    assertThat(profile.jointCounts()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"version\": 1 | \"version\": 3 | is a profile of version 3 and this flowopt reads up to version 2",
        "flowopt-profile | other | is not a flowopt profile",
        "210.5 | -1 | \"cpuNanosPerRow\" of step 'keep' is missing or invalid",
        "210.5 | 1e999 | \"cpuNanosPerRow\" of step 'keep' is missing or invalid",
        "210.5 | \"fast\" | \"cpuNanosPerRow\" of step 'keep' is missing or invalid",
        "210.5 | NaN | is not well-formed JSON",
        "\"estimated\" | \"guessed\" | \"basis\" of step 'in' is missing or invalid",
        "\"times\" | \"timing\" | \"times\" of step 'in' is missing or invalid",
        "\"3\": 5 | \"4\": 5 | \"rowsByPassMask\" is missing or invalid",
        "\"3\": 5 | \"x\": 5 | \"rowsByPassMask\" is missing or invalid",
      })
  void aBadProfileGetsOneClearLine(String good, String bad, String complaint) throws IOException {
    String json = fixture().replace(good, bad);

    assertThatThrownBy(() -> parse(json))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("p.json: " + complaint)
        .hasMessageEndingWith("; record it again with 'flowopt profile'");
  }

  @Test
  void noTruncatedPaddedOrBottomlessFileIsAccepted() throws IOException {
    String json = fixture().strip();
    for (int length = 0; length < json.length(); length += 7) {
      String part = json.substring(0, length);
      assertThatThrownBy(() -> parse(part)).isInstanceOf(BadInputException.class);
    }
    assertThatThrownBy(() -> parse(json + json)).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> parse("[".repeat(100_000))).isInstanceOf(BadInputException.class);
  }

  @Test
  void aProfileLiesBesideItsFlow() {
    assertThat(Profile.besides(Path.of("a/F.KTR"))).isEqualTo(Path.of("a/F.profile.json"));
  }
}
