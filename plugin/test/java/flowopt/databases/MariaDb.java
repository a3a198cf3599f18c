package flowopt.databases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** MariaDB, with Debian's default collation, which ignores case, accents and trailing spaces. */
final class MariaDb extends Server {
  static final MariaDb SHARED = new MariaDb();

  private MariaDb() {}

  @Override
  List<String> prepare(Path folder, int port, String password)
      throws IOException, InterruptedException {
    List<String> options =
        List.of(
            "--no-defaults",
            "--datadir=" + folder.resolve("data"),
            "--tmpdir=" + folder,
            "--skip-name-resolve",
            "--debug-no-sync",
            "--innodb-flush-method=nosync",
            "--innodb-flush-log-at-trx-commit=0",
            "--innodb-doublewrite=0",
            "--innodb-file-per-table=0",
            "--innodb-log-file-size=32M");
    List<String> install = new ArrayList<>(options);
    install.add("--skip-test-db");
    setUp(folder, "mariadb-install-db", install.toArray());
    String owner = "'" + TestDatabase.USER + "'@'" + TestDatabase.HOST + "'";
    Path grant =
        Files.writeString(
            folder.resolve("grant.sql"),
            "GRANT ALL ON *.* TO %s IDENTIFIED BY '%s' WITH GRANT OPTION;%n"
                .formatted(owner, password));
    List<String> command = new ArrayList<>(List.of(ServerPackage.program("mariadbd")));
    command.addAll(options);
    command.addAll(
        List.of(
            "--bind-address=" + TestDatabase.HOST,
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--init-file=" + grant,
            "--character-set-server=utf8mb4",
            "--collation-server=utf8mb4_general_ci",
            "--log-warnings=0"));
    return command;
  }

  @Override
  String lastSignal() {
    return "KILL";
  }

  @Override
  String firstDatabase() {
    return "mysql";
  }
}
