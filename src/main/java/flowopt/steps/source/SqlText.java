package flowopt.steps.source;

import flowopt.steps.Declaration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Judges whether SQL is plainly one query that changes nothing. What a view calls cannot be seen
 * from here, nor whether a user's function has taken a built-in's name: see {@link #calledNames}.
 */
public final class SqlText {
  private final SqlDialect dialect;

  /** None, if the text cannot be cut up with certainty. */
  private final List<String> tokens;

  public SqlText(String sql, SqlDialect dialect) {
    this(SqlTokens.of(sql, dialect).orElse(Collections.emptyList()), dialect);
  }

  SqlText(List<String> tokens, SqlDialect dialect) {
    this.tokens = tokens;
    this.dialect = dialect;
  }

  /** Declares that the step runs the SQL, and its side effects unless it is a plain query. */
  public static SqlText declare(Declaration step, String sql, boolean replacesVariables) {
    SqlText text =
        new SqlText(
            replacesVariables ? step.variables().settled(sql).orElse(sql) : sql,
            SqlDialect.of(step.database()));
    step.readsTable("");
    Optional<String> doubt = text.doubt();
    if (doubt.isPresent()) {
      step.hasSideEffects(doubt.get());
      step.writesTable("");
    } else if (text.tokens.contains(SqlTokens.VARIABLE)) {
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

  /** Why the text may write, in words that follow "since"; empty for a plain query. */
  public Optional<String> doubt() {
    String first = tokens.stream().filter(token -> !token.equals("(")).findFirst().orElse("");
    return first.equals("select") || first.equals("with")
        ? doubtFrom(0)
        : Optional.of("its SQL is not plainly a SELECT");
  }

  /** The words before a bracket. A user's function of such a name may be the one that runs. */
  public Set<String> calledNames() {
    Set<String> names = new TreeSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (isCall(i) && !at(i - 1).equals(".")) {
        names.add(at(i));
      }
    }
    return names;
  }

  /** The names after a dot. PostgreSQL takes t.f for f(t) if t has no such column. */
  public Set<String> namesAfterDots() {
    Set<String> names = new TreeSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (at(i - 1).equals(".") && isName(i) && !isCall(i)) {
        names.add(at(i).startsWith(SqlTokens.QUOTED) ? at(i).substring(1) : at(i));
      }
    }
    return names;
  }

  Optional<String> doubtFrom(int start) {
    for (int i = start; i < tokens.size(); i++) {
      if (at(i).equals(";") && !at(i + 1).isEmpty()) {
        return Optional.of("its SQL holds several statements");
      } else if (writesOrLocks(i)) {
        return Optional.of("its SQL may write or lock (" + at(i).toUpperCase(Locale.ROOT) + ")");
      } else if (isCall(i) && !isBuiltIn(i)) {
        return Optional.of("its SQL calls a function that may write");
      }
    }
    return Optional.empty();
  }

  private boolean writesOrLocks(int i) {
    String word = at(i);
    boolean writing =
        SqlWords.WRITING.contains(word)
            || (dialect.runsStatementsTogether() && SqlWords.STATEMENTS.contains(word));
    return word.equals("nextval")
        || (word.equals("next") && at(i + 1).equals("value"))
        || (word.equals("for") && at(i + 1).matches("share|key|no"))
        || (writing && !followsQualifier(i));
  }

  /** The dot of "1. INTO" is a decimal point. */
  private boolean followsQualifier(int i) {
    return at(i - 1).equals(".") && isName(i - 2);
  }

  private boolean isBuiltIn(int i) {
    boolean ownSchema =
        dialect == SqlDialect.POSTGRESQL
            && at(i - 2).equals("pg_catalog")
            && !at(i - 3).equals(".");
    return (ownSchema || !at(i - 1).equals(".")) && dialect.builtIns().contains(at(i));
  }

  /** A word before a bracket, unless it names a subquery or marks Oracle's outer join. */
  private boolean isCall(int i) {
    if (!at(i + 1).equals("(")) {
      return false;
    }
    // MySQL lets a name begin with a digit, and any sign beyond ASCII can be part of one.
    boolean name = isName(i) || at(i).matches("\\d.*\\D.*|[]$]|\\P{ASCII}.*");
    boolean alias = at(i - 1).matches("with|recursive|as");
    return name && !alias && !(at(i + 2).equals("+") && at(i + 3).equals(")"));
  }

  private boolean isName(int i) {
    return at(i).matches("(?s)[\\p{L}_\"].*");
  }

  private String at(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i) : "";
  }
}
