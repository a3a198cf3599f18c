package flowopt.databases;

import flowopt.CodeLocation;
import flowopt.testing.Programs;
import java.io.IOException;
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
  /** In this JVM's memory. */
  H2("H2", "org.h2.Driver", "jdbc:h2:");

  private static final AtomicInteger CREATED = new AtomicInteger();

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
      return new TestDatabase(this, -1, "mem:" + name + ";DB_CLOSE_DELAY=-1", "");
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
  public Path driverJar() throws ClassNotFoundException {
    return CodeLocation.of(Class.forName(driver));
  }

  void drop(TestDatabase database) {
    if (!hasServer()) {
      database.execute("SHUTDOWN");
    } else {
      first().execute("DROP DATABASE " + database.name() + (isMariaDb() ? "" : " WITH (FORCE)"));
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
      case H2 -> Optional.empty();
    };
  }
}
