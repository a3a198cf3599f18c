package flowopt.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Who reads a text. Reasons and errors are written for the command line, and name its options. The
 * other interfaces have none, so they get the name of what they have instead.
 */
public enum Audience {
  COMMAND,
  SPOON,
  JOB;

  /** The command's words, Spoon's and the job entry's. A phrase comes before any that it holds. */
  private static final String[][] PHRASES = {
    {
      "that --param does not settle",
      "that may have another value in the next run",
      "that the job does not set"
    },
    {"given with --param", "that it has now", "that the job gives it"},
    {"with --pin", "under Constrain", "in Spoon"},
    {"name another with --pdi", "install it", "install it"},
    {"--param", "the parameters under Measure", "the job's variables"},
    {"--sample all", "the sample \"All\" under Measure", "'flowopt verify --sample all'"},
    {"--sample", "the sample under Measure", "--sample in 'flowopt optimize'"},
    {"--time-limit", "the time limit under Measure", "--time-limit in 'flowopt optimize'"},
  };

  /** What stands in quotes is a name of the user's, and stays as it is. */
  private static final Pattern QUOTED_OR_PHRASE = pattern();

  private static Pattern pattern() {
    List<String> choices = new ArrayList<>();
    choices.add("'.*?'");
    for (String[] phrase : PHRASES) {
      choices.add(Pattern.quote(phrase[0]));
    }
    return Pattern.compile("(?<!\\S)(?:" + String.join("|", choices) + ")(?![\\w-])");
  }

  public String reword(String text) {
    StringBuffer result = new StringBuffer();
    Matcher found = QUOTED_OR_PHRASE.matcher(text);
    while (found.find()) {
      found.appendReplacement(result, Matcher.quoteReplacement(wordsFor(found.group())));
    }
    return found.appendTail(result).toString();
  }

  public List<String> reword(List<String> lines) {
    return lines.stream().map(this::reword).collect(Collectors.toList());
  }

  private String wordsFor(String found) {
    for (String[] phrase : PHRASES) {
      if (phrase[0].equals(found)) {
        return this == COMMAND ? found : phrase[this == SPOON ? 1 : 2];
      }
    }
    return found;
  }
}
