package flowopt.databases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** PostgreSQL, with UTF-8 and the C locale. */
final class Postgres extends Server {
  static final Postgres SHARED = new Postgres();

  private Postgres() {}

  @Override
  List<String> prepare(Path folder, int port, String password)
      throws IOException, InterruptedException {
    Path data = folder.resolve("data");
    Path passwordFile = Files.writeString(folder.resolve("password"), password);
    setUp(
        folder,
        "initdb",
        "--pgdata=" + data,
        "--no-sync",
        "--no-locale",
        "--encoding=UTF8",
        // SCRAM would add milliseconds to each of thousands of connections.
        "--auth=md5",
        "--username=" + TestDatabase.USER,
        "--pwfile=" + passwordFile);
    return List.of(
        ServerPackage.program("postgres"),
        "-D" + data,
        "--listen_addresses=" + TestDatabase.HOST,
        "--port=" + port,
        "--unix_socket_directories=",
        "--fsync=off",
        "--full_page_writes=off",
        "--track_commit_timestamp=on",
        "--log_min_messages=fatal");
  }

  @Override
  String lastSignal() {
    return "QUIT";
  }

  @Override
  String firstDatabase() {
    return "postgres";
  }
}
