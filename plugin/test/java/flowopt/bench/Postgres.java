package flowopt.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A PostgreSQL server of its own, on 127.0.0.1 and in a temporary folder. Over TCP it admits only a
 * user who can read; the owner comes in through a socket in that folder, which is private.
 */
final class Postgres implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String DATABASE = "postgres";
  private static final String OWNER = "owner";
  private static final String READER = "reader";

  /** The server refuses to run as root. */
  private static final String STAND_IN = "nobody";

  private final Path programs;
  private final Path log;
  private final Path folder = Files.createTempDirectory("flowopt-postgres");
  private final int port;

  private Postgres(Path programs, Path log) throws IOException {
    this.programs = programs;
    this.log = log;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
      port = free.getLocalPort();
    }
  }

  /**
   * Starts a server with the tables that the script loads, when psql runs it in the data folder.
   */
  static Postgres start(Path programs, Path script, Path data, Path log)
      throws IOException, InterruptedException {
    Postgres server = new Postgres(programs, log);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.launch();
    server.load(script, data);
    return server;
  }

  /** The samples' parameters, as NAME=VALUE. */
  List<String> parameters() {
    return List.of(
        "DB_HOST=" + HOST, "DB_PORT=" + port, "DB_NAME=" + DATABASE, "DB_USER=" + READER);
  }

  private void launch() throws IOException, InterruptedException {
    if (PostgresPrograms.AS_ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(STAND_IN));
    }
    Processes.run(log, onCluster("initdb"), "--no-sync", "--no-locale", "-E", "UTF8", "-U", OWNER);
    Files.writeString(
        folder.resolve("pg_hba.conf"),
        "local all all trust\nhost all " + READER + " " + HOST + "/32 trust\n");
    String options = "-h " + HOST + " -p " + port + " -k '" + folder + "'";
    Processes.run(log, onCluster("pg_ctl"), "-w", "-o", options, "start");
  }

  private void load(Path script, Path data) throws IOException, InterruptedException {
    Processes.run(
        log.resolveSibling("load-tables.log"),
        List.of(programs.resolve("psql"), "-X", "-v", "ON_ERROR_STOP=1", "-v", "data=" + data),
        List.of("-h", folder, "-p", port, "-U", OWNER, "-d", DATABASE),
        List.of("-c", "\\cd :data", "-f", script),
        List.of("-c", "CREATE USER " + READER),
        List.of("-c", "GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + READER));
  }

  private List<String> onCluster(String program) {
    List<String> words = new ArrayList<>();
    if (PostgresPrograms.AS_ROOT) {
      words.addAll(List.of("runuser", "-u", STAND_IN, "--"));
    }
    words.addAll(List.of(programs.resolve(program).toString(), "-D", folder.toString()));
    return words;
  }

  /** It also runs while the JVM ends, when {@link Processes} can start nothing more. */
  @Override
  public synchronized void close() {
    try {
      if (Files.exists(folder.resolve("postmaster.pid"))) {
        ProcessBuilder stop = new ProcessBuilder(onCluster("pg_ctl"));
        stop.command().addAll(List.of("-w", "-m", "immediate", "stop"));
        stop.start().onExit().join();
      }
      Disk.deleteIfExists(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
