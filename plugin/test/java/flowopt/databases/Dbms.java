package flowopt.databases;

import flowopt.CodeLocation;
import flowopt.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The database engines that tests run on, each with a driver. Start here:
 *
 * <pre>{@code
 * try (TestDatabase database = Dbms.POSTGRESQL.create()) {
 *   database.execute("CREATE TABLE t (id integer)");
 *   String xml = database.connectionXml("db");
 * }
 * }</pre>
 */
public enum Dbms {
  POSTGRESQL("POSTGRESQL", "org.postgresql.Driver", "jdbc:postgresql:"),
  MARIADB("MARIADB", "org.mariadb.jdbc.Driver", "jdbc:mariadb:"),
  /** The same server as {@link #MARIADB}, through MySQL's driver. */
  MYSQL_DRIVER("MYSQL", "com.mysql.cj.jdbc.Driver", "jdbc:mysql:"),
  /** It and the rest run inside this JVM. */
  H2("H2", "org.h2.Driver", "jdbc:h2:"),
  HSQLDB("HYPERSONIC", "org.hsqldb.jdbcDriver", "jdbc:hsqldb:"),
  DERBY("DERBY", "org.apache.derby.jdbc.EmbeddedDriver", "jdbc:derby:"),
  SQLITE("SQLITE", "org.sqlite.JDBC", "jdbc:sqlite:");

  private static final AtomicInteger CREATED = new AtomicInteger();

  static {
    // Otherwise Derby leaves derby.log in the working directory.
    System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
  }

  private final String kettleType;
  private final String driver;
  private final String scheme;

  Dbms(String kettleType, String driver, String scheme) {
    this.kettleType = kettleType;
    this.driver = driver;
    this.scheme = scheme;
  }

  /**
   * A new, empty database. Without the server's programs the calling test is skipped, but fails
   * under .ci/run.
   */
  public TestDatabase create() {
    String name = "test_" + CREATED.incrementAndGet();
    if (!hasServer()) {
      return new TestDatabase(this, -1, embedded(name), "");
    }
    skipTestIfMissing();
    TestDatabase first = first();
    first.execute("CREATE DATABASE " + name);
    return new TestDatabase(this, first.port(), name, first.password());
  }

  public void skipTestIfMissing() {
    serverPackage()
        .ifPresent(needed -> Programs.skipUnless(needed.isInstalled(), needed.debianName()));
  }

  /** For benchmarks. Only root can take Debian's package. */
  public void installIfMissing(Path log) throws IOException, InterruptedException {
    if (hasServer()) {
      serverPackage().orElseThrow().installIfMissing(log);
    }
  }

  public boolean hasServer() {
    return serverPackage().isPresent();
  }

  public boolean isMariaDb() {
    return this == MARIADB || this == MYSQL_DRIVER;
  }

  /** For another JVM, since not every PDI folder holds each driver. */
  public Path driverJar() {
    return CodeLocation.of(loadDriver());
  }

  /** JDBC looks for drivers only once, with whichever class loader then asks. */
  Class<?> loadDriver() {
    try {
      return Class.forName(driver);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Those that the accelerator knows only as standard SQL. */
  public boolean isFurther() {
    return compareTo(H2) > 0;
  }

  /** Derby's and SQLite's go when the JVM ends. */
  void drop(TestDatabase database) {
    if (hasServer()) {
      first().execute("DROP DATABASE " + database.name() + (isMariaDb() ? "" : " WITH (FORCE)"));
    } else if (this == H2 || this == HSQLDB) {
      database.execute("SHUTDOWN");
    }
  }

  private String embedded(String name) {
    return switch (this) {
      case H2 -> "mem:" + name + ";DB_CLOSE_DELAY=-1";
      case DERBY -> "memory:" + name + ";create=true";
      case SQLITE -> temporaryFile() + "?synchronous=OFF";
      default -> "mem:" + name;
    };
  }

  private static File temporaryFile() {
    try {
      File file = File.createTempFile("flowopt-database", "");
      file.deleteOnExit();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String kettleType() {
    return kettleType;
  }

  String scheme() {
    return scheme;
  }

  /** MariaDB's driver would also answer to MySQL's URLs. */
  Map<String, String> options() {
    return this == MYSQL_DRIVER ? Map.of("disableMariaDbDriver", "true") : Map.of();
  }

  private TestDatabase first() {
    return (isMariaDb() ? MariaDb.SHARED : Postgres.SHARED).first(this);
  }

  private Optional<ServerPackage> serverPackage() {
    return switch (this) {
      case POSTGRESQL -> Optional.of(ServerPackage.POSTGRESQL);
      case MARIADB, MYSQL_DRIVER -> Optional.of(ServerPackage.MARIADB);
      case H2, HSQLDB, DERBY, SQLITE -> Optional.empty();
    };
  }
}
