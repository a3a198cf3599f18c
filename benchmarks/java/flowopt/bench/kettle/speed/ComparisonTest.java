package flowopt.bench.kettle.speed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.RunFailedException;
import flowopt.bench.kettle.Pan;
import flowopt.bench.kettle.Sample;
import flowopt.profile.engine.Pdi;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
  @TempDir Path folder;

  @Test
  void failsWhenAVariantWritesOtherBytes() throws Exception {
    Sample sample = new Sample(Path.of("..").toAbsolutePath(), "energy", "energy-billing.ktr");
    Path wrong = folder.resolve("wrong.ktr");
    Files.writeString(wrong, Files.readString(sample.file()).replace(">actual<", ">estimated<"));
    Pan pan = new Pan(Pdi.require(null), List.of("DATA_DIR=" + sample.bundledData()));
    SpeedTables tables = new SpeedTables(new PrintWriter(Writer.nullWriter()), sample, 600);
    List<Variant> variants =
        List.of(new Variant.Written("right", sample.file()), new Variant.Written("wrong", wrong));

    assertThatThrownBy(() -> new Comparison(sample, pan, folder, tables).run(variants, 1))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("'wrong' wrote other bytes than 'right'");
  }
}
