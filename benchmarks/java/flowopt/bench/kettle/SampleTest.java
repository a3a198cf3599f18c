package flowopt.bench.kettle;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.bench.kettle.speed.Inputs;
import flowopt.ktr.Flow;
import flowopt.profile.Profile;
import flowopt.profile.engine.Pdi;
import flowopt.testing.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SampleTest {
  @TempDir Path folder;

  static List<Sample> samples() {
    return Sample.allIn(Path.of("..").toAbsolutePath().normalize());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void writesTheSameBytesAsItsTwin(Sample sample) throws Exception {
    try (Inputs inputs = Inputs.open(sample, sample.bundledData(), folder)) {
      Pan pan = new Pan(Pdi.require(null), inputs.parameters());
      Pan.Run original = pan.run(sample.file(), folder.resolve("original"));
      Pan.Run twin = pan.run(sample.rival().file(), folder.resolve("twin"));

      assertThat(twin.outputs()).isNotEmpty().isEqualTo(original.outputs());
      for (String file : twin.outputs().keySet()) {
        assertThat(Files.readAllLines(folder.resolve("twin").resolve(file))).hasSizeGreaterThan(3);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void itsFactsCanBeAsserted(Sample sample) throws Exception {
    assertThat(sample.facts()).isNotEmpty();

    Stream<String> facts = sample.facts().stream().map(fact -> "--assume=" + fact);
    Command.run(Stream.concat(Stream.of("explain", sample.file().toString()), facts).toArray())
        .succeeds();
  }

  static Stream<Sample> withoutDatabase() {
    return samples().stream().filter(sample -> !Files.exists(sample.tables()));
  }

  @ParameterizedTest
  @MethodSource("withoutDatabase")
  void itsRecordedProfileIsCurrent(Sample sample) {
    Profile profile = Profile.read(Profile.besides(sample.file()));

    assertThat(profile.staleOrMissing(Flow.read(sample.file()))).isEmpty();
  }
}
