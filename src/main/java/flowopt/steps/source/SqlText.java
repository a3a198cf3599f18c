package flowopt.steps.source;

import flowopt.steps.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Judges whether SQL of any dialect is plainly one query that changes nothing. Whatever dialects
 * would cut into different tokens is refused. What a view calls cannot be seen from here.
 */
public final class SqlText {
  /** Stands for a string; a quoted name becomes a word that no list holds. */
  private static final String TEXT = "'";

  private static final String QUOTED_NAME = "_";
  private static final String VARIABLE = "${}";

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<skip>\\s++|--[^\\r\\n]*+|/\\*(?!M?!).*?\\*/)"
              + "|(?<variable>\\$\\{[^}]*+}|%%\\w++%%)"
              + "|(?<unclear>/\\*|[nN]?[qQ]'|\\$\\w*+\\$|:=)"
              + "|(?<quoted>'[^']*+'|\"[^\"]*+\"|`[^`]*+`)"
              + "|[\\p{L}\\p{N}_]++(?:\\$(?!\\{)[\\p{L}\\p{N}_]*+)*+|[^'\"`]");

  private final List<String> tokens = new ArrayList<>();
  private boolean clear = true;

  private SqlText(String sql) {
    Matcher token = TOKEN.matcher(sql);
    for (int at = 0; at < sql.length() && clear; ) {
      clear = token.region(at, sql.length()).lookingAt() && add(token);
      at = clear ? token.end() : at;
    }
  }

  /** Declares that the step runs the SQL, and its side effects unless it is a plain query. */
  public static SqlText declare(Declaration step, String sql, boolean replacesVariables) {
    SqlText text = new SqlText(replacesVariables ? step.variables().settled(sql).orElse(sql) : sql);
    step.readsTable("");
    Optional<String> doubt = text.doubt();
    if (doubt.isPresent()) {
      step.hasSideEffects(doubt.get());
      step.writesTable("");
    } else if (text.tokens.contains(VARIABLE)) {
      step.hasSideEffects("part of its SQL is in a variable that --param does not settle");
    }
    return text;
  }

  /** Whether a selected column may hold the time or a random number. */
  public boolean isVolatile() {
    boolean selecting = false;
    for (String token : tokens) {
      selecting = token.equals("select") || (selecting && !token.equals("where"));
      if (selecting && SqlWords.VOLATILE.contains(token)) {
        return true;
      }
    }
    return false;
  }

  /** Returns false if dialects disagree on where the token ends. */
  private boolean add(Matcher token) {
    String text = token.group();
    if (token.group("skip") != null) {
      return !text.startsWith("/*") || text.indexOf("/*", 2) < 0;
    } else if (token.group("quoted") != null) {
      tokens.add(text.startsWith(TEXT) ? TEXT : QUOTED_NAME);
      return text.charAt(text.length() - 2) != '\\';
    }
    tokens.add(token.group("variable") != null ? VARIABLE : text.toLowerCase(Locale.ROOT));
    return token.group("unclear") == null;
  }

  private Optional<String> doubt() {
    String first = tokens.stream().filter(token -> !token.equals("(")).findFirst().orElse("");
    if (!clear || !(first.equals("select") || first.equals("with"))) {
      return Optional.of("its SQL is not plainly a SELECT");
    }
    for (int i = 0; i < tokens.size(); i++) {
      if (at(i).equals(";") && !at(i + 1).isEmpty()) {
        return Optional.of("its SQL holds several statements");
      } else if (writesOrLocks(i)) {
        return Optional.of("its SQL may write or lock (" + at(i).toUpperCase(Locale.ROOT) + ")");
      } else if (isCall(i) && (at(i - 1).equals(".") || !SqlWords.isHarmlessCall(at(i)))) {
        return Optional.of("its SQL calls a function that may write");
      }
    }
    return Optional.empty();
  }

  private boolean writesOrLocks(int i) {
    String word = at(i);
    boolean columnOrFunction =
        at(i - 1).equals(".") || (at(i + 1).equals("(") && SqlWords.isHarmlessCall(word));
    return word.equals("nextval")
        || (word.equals("next") && at(i + 1).equals("value"))
        || (word.equals("for") && at(i + 1).matches("share|key|no"))
        || (SqlWords.WRITING.contains(word) && !columnOrFunction);
  }

  /** A name before a bracket, unless it names a subquery or marks Oracle's outer join. */
  private boolean isCall(int i) {
    if (!at(i + 1).equals("(")) {
      return false;
    }
    char start = at(i).charAt(0);
    boolean name = Character.isLetter(start) || start == '_' || start == ']';
    boolean alias = at(i - 1).matches("with|recursive|as");
    return name && !alias && !(at(i + 2).equals("+") && at(i + 3).equals(")"));
  }

  private String at(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i) : "";
  }
}
