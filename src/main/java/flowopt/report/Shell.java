package flowopt.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes what the user will paste into a shell, where a step's name or a path must stay text. */
public enum Shell {
  /** Also fish and csh, which give a backslash or an exclamation mark a meaning within quotes. */
  POSIX(" \\") {
    @Override
    String inQuotes(String word) {
      return "'" + word.replaceAll("['\\\\!]", "'\\\\$0'") + "'";
    }
  },

  /** cmd.exe. What it or PowerShell would expand within quotes stands outside them. */
  WINDOWS(" ^") {
    @Override
    String inQuotes(String word) {
      String doubled = word.replaceAll("\\\\+(?=[\"%!$`]|\\z)", "$0$0").replace("\"", "\"\"");
      return '"'
          + doubled.replaceAll("[%!$`]+", "\"^$0\"").replaceAll("(?<=[%!$`])[%!$`]", "^$0")
          + '"';
    }
  };

  private static final Pattern PLAIN = Pattern.compile("[\\w./:-]+");

  private final String continuation;

  Shell(String continuation) {
    this.continuation = continuation;
  }

  /** Git Bash and its like set SHELL on Windows too. */
  public static Shell ofUser() {
    boolean windows = System.getProperty("os.name", "").startsWith("Windows");
    return windows && System.getenv("SHELL") == null ? WINDOWS : POSIX;
  }

  abstract String inQuotes(String word);

  public String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : inQuotes(word);
  }

  /** Parts of one command, quoted already, on as few indented lines as fit a terminal. */
  public List<String> lines(String indent, List<String> parts) {
    List<String> lines = new ArrayList<>();
    String line = "";
    for (String part : parts) {
      if (!line.isEmpty() && (line + " " + part + continuation).length() > Lines.WIDTH) {
        lines.add(line + continuation);
        line = "";
      }
      line = line.isEmpty() ? indent + part : line + " " + part;
    }
    lines.add(line);
    return lines;
  }
}
