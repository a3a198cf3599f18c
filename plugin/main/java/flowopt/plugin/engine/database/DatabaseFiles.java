package flowopt.plugin.engine.database;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The databases that live in files, which their drivers create on the first connection. */
final class DatabaseFiles {
  private static final Pattern URL =
      Pattern.compile("(?is)jdbc:(?:h2|sqlite|hsqldb|derby):(?:file:)?([^;?]*).*");
  private static final Pattern NO_FILE =
      Pattern.compile("(?is)(mem:|memory:|:memory:|//[^/]|\\w+://).*");
  private static final List<String> ENDINGS = Arrays.asList("", ".mv.db", ".h2.db", ".script");

  private DatabaseFiles() {}

  static boolean wouldBeCreated(String url) {
    Matcher embedded = URL.matcher(url);
    if (!embedded.matches() || NO_FILE.matcher(embedded.group(1)).matches()) {
      return false;
    }
    String path =
        embedded
            .group(1)
            .replaceFirst("^~", Matcher.quoteReplacement(System.getProperty("user.home")));
    // H2 and HSQLDB add an ending to the name, which may also be that of a folder beside them.
    boolean addsEnding = url.matches("(?is)jdbc:h.*");
    return ENDINGS.stream()
        .filter(ending -> ending.isEmpty() != addsEnding)
        .noneMatch(ending -> new File(path + ending).exists());
  }
}
