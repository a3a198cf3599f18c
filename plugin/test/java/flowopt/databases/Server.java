package flowopt.databases;

import flowopt.RunFailedException;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A database server on 127.0.0.1, with its files in a private temporary folder and a random
 * password. It never waits for the disk. It starts on first use and ends with this JVM.
 */
abstract class Server {
  private static final Duration TIME_TO_START = Duration.ofMinutes(2);
  private static final long LOOK_MILLIS = 25;

  /** Neither server should run as root. */
  private static final String STAND_IN = "nobody";

  /** Sends the server a signal when the input ends, which it does even if the JVM is killed. */
  private static final String UNTIL_INPUT_ENDS =
      "exec 3<&0; (read -r line <&3; kill -s \"$0\" $$) & exec \"$@\" </dev/null";

  private final String password = UUID.randomUUID().toString().replace("-", "");
  private int port;

  /** Creates the server's files in the folder, and returns the command that serves them. */
  abstract List<String> prepare(Path folder, int port, String password)
      throws IOException, InterruptedException;

  /** The signal that ends the server at once. */
  abstract String lastSignal();

  /** The name of a database that exists from the start. */
  abstract String firstDatabase();

  /** The first database, as its owner sees it through this engine's driver. */
  final synchronized TestDatabase first(Dbms dbms) {
    if (port == 0) {
      try {
        port = start(dbms);
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    return new TestDatabase(dbms, port, firstDatabase(), password);
  }

  private int start(Dbms dbms) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("flowopt-database");
    if (ServerPackage.AS_ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(STAND_IN));
    }
    int free;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(TestDatabase.HOST))) {
      free = socket.getLocalPort();
    }
    List<String> command = unprivileged("sh", "-c", UNTIL_INPUT_ENDS, lastSignal());
    command.addAll(prepare(folder, free, password));
    Path log = folder.resolve("server.log");
    Process server =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
    awaitAnswer(new TestDatabase(dbms, free, firstDatabase(), password), server, log);
    return free;
  }

  private static void awaitAnswer(TestDatabase database, Process server, Path log)
      throws IOException, InterruptedException {
    Instant limit = Instant.now().plus(TIME_TO_START);
    while (true) {
      try {
        database.connect().close();
        return;
      } catch (SQLException e) {
        if (!server.isAlive() || Instant.now().isAfter(limit)) {
          throw new RunFailedException("The server did not start: " + e + Files.readString(log));
        }
        Thread.sleep(LOOK_MILLIS);
      }
    }
  }

  private static void stop(Process server, Path folder) {
    try {
      server.getOutputStream().close();
      server.onExit().join();
      Disk.deleteIfExists(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs one of the server's programs to its end, as the user that the server will be. */
  static void setUp(Path folder, String program, Object... arguments)
      throws IOException, InterruptedException {
    Processes.run(
        folder.resolve("set-up.log"),
        unprivileged(ServerPackage.program(program)),
        List.of(arguments));
  }

  private static List<String> unprivileged(String... command) {
    List<String> words = new ArrayList<>();
    if (ServerPackage.AS_ROOT) {
      words.addAll(List.of(ServerPackage.program("runuser"), "-u", STAND_IN, "--"));
    }
    words.addAll(List.of(command));
    return words;
  }
}
