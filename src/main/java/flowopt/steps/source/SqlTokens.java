package flowopt.steps.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into words and signs in lower case, without its comments. */
final class SqlTokens {
  /** Stands for any string. */
  static final String TEXT = "'";

  /** Precedes a quoted name, so that no list of words holds it. */
  static final String QUOTED = "\"";

  static final String VARIABLE = "${}";

  private static final Map<SqlDialect, Pattern> TOKEN = new ConcurrentHashMap<>();

  private SqlTokens() {}

  /** Empty if the end of some token depends on the server's version or settings. */
  static Optional<List<String>> of(String sql, SqlDialect dialect) {
    List<String> tokens = new ArrayList<>();
    Matcher token = TOKEN.computeIfAbsent(dialect, SqlTokens::tokenOf).matcher(sql);
    for (int at = 0; at < sql.length(); at = token.end()) {
      if (!token.region(at, sql.length()).lookingAt() || !add(token, tokens)) {
        return Optional.empty();
      }
    }
    return Optional.of(tokens);
  }

  private static Pattern tokenOf(SqlDialect dialect) {
    return Pattern.compile(
        "(?s)(?<skip>\\s++|"
            + lineComment(dialect)
            + "|/\\*(?!M?!).*?\\*/)"
            + "|(?<variable>\\$\\{[^}]*+}|%%\\w++%%)"
            + "|(?<unclear>/\\*|[nN]?[qQ]'|[uU]&\"|\\$\\w*+\\$|:=)"
            + "|(?<quoted>'[^']*+'|\"[^\"]*+\"|"
            + (dialect == SqlDialect.SQL_SERVER ? "\\[[^\\]]*+](?!])" : "`[^`]*+`")
            + ")|[\\p{L}\\p{N}_]++(?:\\$(?!\\{)[\\p{L}\\p{N}_]*+)*+|[^'\"`]");
  }

  private static String lineComment(SqlDialect dialect) {
    if (dialect == SqlDialect.MYSQL) {
      // There, 1--f() subtracts a negative number.
      return "(?:#|--(?!\\S))[^\\n]*+";
    }
    return (dialect == SqlDialect.H2 ? "(?:--|//)" : "--") + "[^\\r\\n]*+";
  }

  private static boolean add(Matcher token, List<String> tokens) {
    String text = token.group().toLowerCase(Locale.ROOT);
    if (token.group("skip") != null) {
      return !text.startsWith("/*") || text.indexOf("/*", 2) < 0;
    } else if (token.group("quoted") != null) {
      String inside = text.substring(1, text.length() - 1);
      tokens.add(text.startsWith(TEXT) ? TEXT : QUOTED + inside);
      return !inside.endsWith("\\");
    }
    tokens.add(token.group("variable") != null ? VARIABLE : text);
    return token.group("unclear") == null;
  }
}
