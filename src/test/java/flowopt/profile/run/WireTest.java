package flowopt.profile.run;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class WireTest {
  @Test
  void messagesSurviveAJvmsWarningsOnTheSamePipe() throws IOException {
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    pipe.write("[warning] one\0flow".getBytes(US_ASCII));
    Wire.write(pipe, "first");
    pipe.write(" two".getBytes(US_ASCII));
    Wire.write(pipe, "second");
    InputStream in = new ByteArrayInputStream(pipe.toByteArray());
    StringBuilder stray = new StringBuilder();

    assertThat(Wire.read(in, stray::appendCodePoint)).isEqualTo("first");
    assertThat(Wire.read(in, stray::appendCodePoint)).isEqualTo("second");
    assertThat(stray).hasToString("[warning] one two");
    assertThatThrownBy(() -> Wire.read(in, stray::appendCodePoint))
        .isInstanceOf(EOFException.class);
  }
}
