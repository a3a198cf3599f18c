package flowopt.profile.log;

import flowopt.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Hands over a log line by line, however large it is. */
public final class LogFile {
  /** The rest of a longer line is dropped: it is a dump of rows, or the file is no log. */
  private static final int MAX_LINE = 4_096;

  private LogFile() {}

  public static void read(Path file, Consumer<String> lines) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + ": is not a file; name the log of a Pan or Kitchen run");
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      read(bytes, lines);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e + "); check the path", e);
    }
  }

  static void read(InputStream bytes, Consumer<String> lines) throws IOException {
    Reader text = new InputStreamReader(bytes, StandardCharsets.UTF_8);
    StringBuilder line = new StringBuilder();
    char[] block = new char[1 << 16];
    for (int count = text.read(block); count >= 0; count = text.read(block)) {
      for (int i = 0; i < count; i++) {
        if (block[i] == '\n' || block[i] == '\r') {
          lines.accept(line.toString());
          line.setLength(0);
        } else if (line.length() < MAX_LINE) {
          line.append(block[i]);
        }
      }
    }
    lines.accept(line.toString());
  }
}
