package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.LocalPaths;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a -param from the command line of Pan or Kitchen, which keep only the declared ones. */
final class PanArguments {
  private static final String PARAM = "[-/]param";

  /** Of Pan, of Kitchen and of their start scripts. */
  private static final String NEXT_OPTION =
      " [-/](param|file|level|rep|user|trustuser|pass|trans|job|dir|logfile|log|norep|safemode"
          + "|maxloglines|maxlogtimeout|metrics|initialDir|stepname|custom|zip|uuid)(?=[:= ]|$)";

  private PanArguments() {}

  /** The command is the arguments with spaces between them, which is all that Java keeps. */
  static Optional<String> parameter(String name, String command) {
    Optional<String> exact = inArguments(name, ofProcess());
    return exact.isPresent() ? exact : inCommand(name, command);
  }

  /** As in Kettle, the first of several counts. */
  static Optional<String> inArguments(String name, List<String> arguments) {
    Pattern given = Pattern.compile("(?s)" + PARAM + "[:=]\\s*" + name + "\\s*=(.*)");
    String previous = "";
    for (String argument : arguments) {
      Matcher found =
          given.matcher(previous.matches(PARAM) ? previous + ":" + argument : argument.trim());
      if (found.matches()) {
        return Optional.of(found.group(1));
      }
      previous = argument.trim();
    }
    return Optional.empty();
  }

  /** A value ends at a space, since a positional argument may follow. Only a path may hold one. */
  static Optional<String> inCommand(String name, String command) {
    Matcher given =
        Pattern.compile(" " + PARAM + "[:= ]" + name + "=(.*?)(" + NEXT_OPTION + "|$)")
            .matcher(command);
    if (!given.find()) {
      return Optional.empty();
    }
    String words = given.group(1).trim();
    if (!name.equals(RunHook.STORE) || !words.contains(" ")) {
      return Optional.of(words.split(" ", -1)[0]);
    }
    for (int end = words.length(); end > 0; end = words.lastIndexOf(' ', end - 1)) {
      String path = words.substring(0, end);
      // A folder that only starts like the one that was meant is no answer.
      if (!words.substring(end).matches(".*[/\\\\].*")
          && LocalPaths.of(path).filter(Files::isDirectory).isPresent()) {
        return Optional.of(path);
      }
    }
    throw new BadInputException(
        "it is unclear where the path of -param:"
            + name
            + " ends; create that folder first, or set it in kettle.properties");
  }

  /** Empty except on Linux. Under the C locale only these have the letters beyond ASCII. */
  private static List<String> ofProcess() {
    try {
      Charset own = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
      String all =
          new String(
              Files.readAllBytes(Paths.get("/proc/self/cmdline")),
              own.equals(StandardCharsets.US_ASCII) ? StandardCharsets.UTF_8 : own);
      // An old kernel cuts the list short, and its last argument then lacks its end.
      return Arrays.asList(all.substring(0, all.lastIndexOf('\0') + 1).split("\0", -1));
    } catch (IOException | IllegalArgumentException e) {
      return Collections.emptyList();
    }
  }
}
