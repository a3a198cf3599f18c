package flowopt.steps.source;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A family of databases that cut SQL into the same tokens and have the same built-in functions. */
public enum SqlDialect {
  POSTGRESQL("(postgres|greenplum|redshift).*", SqlWords.POSTGRESQL),
  MYSQL("(mysql|mariadb|infobright|infinidb).*", SqlWords.MYSQL),
  ORACLE("oracle", SqlWords.ORACLE),
  SQL_SERVER("mssql(native)?|azuresqldb|(microsoft )?sql ?server", SqlWords.SQL_SERVER),
  H2("h2", SqlWords.H2),
  SQLITE("sqlite", SqlWords.SQLITE),
  /** Of any other database, only the standard's functions are taken to be built in. */
  OTHER(".*", SqlWords.STANDARD);

  private final String names;

  // The sets are unmodifiable.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Set<String> builtIns;

  SqlDialect(String names, Set<String> builtIns) {
    this.names = names;
    this.builtIns = builtIns;
  }

  /** By Kettle's type of connection, a JDBC URL, or the name that a server gives for itself. */
  public static SqlDialect of(String database) {
    String name = database.toLowerCase(Locale.ROOT).replaceFirst("(?s)^jdbc:(\\w+):.*", "$1");
    return Arrays.stream(values())
        .filter(dialect -> Pattern.matches(dialect.names, name))
        .findFirst()
        .orElse(OTHER);
  }

  /** Also if nothing names the database, as with a missing connection or a URL in a variable. */
  public static boolean mayBeSqlite(String database) {
    String name = database.toLowerCase(Locale.ROOT);
    return name.contains("sqlite")
        || name.equals("generic")
        || !name.matches("(?s)jdbc:\\w+:.*|\\w[\\w /-]*");
  }

  /** The harmless functions, keywords and types that a bracket may follow, in lower case. */
  public Set<String> builtIns() {
    return builtIns;
  }

  /** Whether a statement may follow another with no semicolon between them. */
  boolean runsStatementsTogether() {
    return this == SQL_SERVER || this == OTHER;
  }
}
