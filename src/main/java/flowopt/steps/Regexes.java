package flowopt.steps;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be told of a regular expression that Java matches. */
public final class Regexes {
  private static final int MAX_ROUNDS = 100;
  private static final Pattern REPEATED = Pattern.compile("\\)[*+{]");
  private static final Pattern BOUNDED = Pattern.compile("\\)\\{(?:\\d+,)?(\\d{1,3})}");

  /** Under this flag, spaces and comments may stand between a group and its quantifier. */
  private static final Pattern COMMENTS = Pattern.compile("\\(\\?[a-zA-Z]*x");

  private static final Pattern SPACED = Pattern.compile("(?s)\\)[\\s#].*[*+{]");

  private Regexes() {}

  /**
   * Java searches from each half of a character such as an emoji, and there an empty match or a
   * negated class succeeds. The text is a literal one unless it is a regular expression.
   */
  public static boolean mayMatchWithinCharacter(Optional<String> text, boolean isRegex) {
    return isRegex || text.orElse("").isEmpty();
  }

  /**
   * Java matches each round of a repeated group by recursion, so a long text overflows the stack.
   */
  public static boolean mayOverflow(String regex) {
    long rounds = 1;
    Matcher bounded = BOUNDED.matcher(regex);
    for (Matcher group = REPEATED.matcher(regex); group.find(); ) {
      if (!bounded.region(group.start(), regex.length()).lookingAt()) {
        return true;
      }
      // The groups may be nested.
      rounds *= Math.max(1, Integer.parseInt(bounded.group(1)));
      if (rounds > MAX_ROUNDS) {
        return true;
      }
    }
    return COMMENTS.matcher(regex).find() && SPACED.matcher(regex).find();
  }
}
