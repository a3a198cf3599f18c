package flowopt.steps.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Judges what a connection runs as it opens. Only settings of its own session are harmless. */
public final class SqlSession {
  /** What makes a SET outlast the session, run another statement, or read a view. */
  private static final Set<String> BEYOND_THE_SESSION =
      SqlWords.words("global persist persist_only password statement resource from for");

  /** Elsewhere, as in H2, many a SET is stored in the database. */
  private static final Pattern KNOWN_SETTING =
      Pattern.compile(
          "(@|(current )?(schema|path)|current_schema|(schema_)?search_path|time zone|timezone"
              + "|names|role|lock_timeout|query_timeout|non_keywords|transaction isolation"
              + "|session characteristics) .*");

  /** Options of a URL whose value the driver runs: H2's INIT, and those of MySQL's drivers. */
  private static final Pattern RUNNING_OPTION =
      Pattern.compile("(?i)[;?&]\\s*(init(sql)?\\s*=|sessionVariables=[^&]*(\\(|global|persist))");

  private SqlSession() {}

  /** Whether the "SQL after connecting" changes nothing but its session. */
  public static boolean onlySets(String script, SqlDialect dialect) {
    Optional<List<String>> tokens = SqlTokens.of(script, dialect);
    return tokens.isPresent()
        && statements(tokens.get()).stream().allMatch(statement -> sets(statement, dialect));
  }

  /** Whether opening the URL runs SQL. What fills a database in our own memory does no harm. */
  public static boolean runsSql(String url) {
    return !url.startsWith("jdbc:h2:mem:") && RUNNING_OPTION.matcher(url).find();
  }

  private static List<List<String>> statements(List<String> tokens) {
    List<List<String>> statements = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || tokens.get(i).equals(";")) {
        statements.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    statements.removeIf(List::isEmpty);
    return statements;
  }

  private static boolean sets(List<String> words, SqlDialect dialect) {
    String text = String.join(" ", words);
    int start = text.startsWith("alter session set ") ? 3 : 1;
    boolean setting =
        start == 3
            || (text.startsWith("use ") && words.size() == 2)
            || (text.startsWith("set ") && staysInSession(text.substring(4), dialect));
    return setting
        && Collections.disjoint(words, BEYOND_THE_SESSION)
        && !text.contains("default role")
        && !new SqlText(words, dialect).doubtFrom(start).isPresent();
  }

  private static boolean staysInSession(String setting, SqlDialect dialect) {
    return dialect == SqlDialect.POSTGRESQL
        || dialect == SqlDialect.MYSQL
        || dialect == SqlDialect.SQL_SERVER
        || KNOWN_SETTING.matcher(setting).matches();
  }
}
