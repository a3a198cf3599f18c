package flowopt.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import flowopt.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of the command line, in this JVM. */
public record Command(int code, String out, String err) {
  public static Command run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int code = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    // Whether these appear depends on how busy the machine is.
    String errors = err.toString().replaceAll("(?m)^(Planning, |Scanning \\[).*\\R", "");
    return new Command(code, out.toString(), errors);
  }

  public Command succeeds() {
    assertThat(err).isEmpty();
    assertThat(code).isZero();
    return this;
  }

  public JsonObject json() {
    return JsonParser.parseString(succeeds().out).getAsJsonObject();
  }

  /** It printed no result, and one line of error that holds these texts. */
  public void failsWith(int exitCode, String... texts) {
    assertThat(err).startsWith("flowopt: ").hasLineCount(1).contains(texts);
    assertThat(out).isEmpty();
    assertThat(code).isEqualTo(exitCode);
  }
}
