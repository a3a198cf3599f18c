package flowopt.databases;

import flowopt.RunFailedException;
import flowopt.plugin.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a database server's programs, and installs Debian's package if they are missing. */
enum ServerPackage {
  POSTGRESQL("postgresql", "initdb", "postgres", "psql"),
  MARIADB("mariadb-server", "mariadb-install-db", "mariadbd");

  static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private static final File POSTGRESQL_VERSIONS = new File("/usr/lib/postgresql");

  private final String debianName;
  private final List<String> programs;

  ServerPackage(String debianName, String... programs) {
    this.debianName = debianName;
    this.programs = List.of(programs);
  }

  boolean isInstalled() {
    return programs.stream().allMatch(name -> find(name).isPresent());
  }

  String debianName() {
    return debianName;
  }

  void installIfMissing(Path log) throws IOException, InterruptedException {
    if (isInstalled()) {
      return;
    }
    if (!AS_ROOT || find("apt-get").isEmpty()) {
      throw new RunFailedException(
          debianName + " is missing; put its programs on the PATH, or run this as root on Debian");
    }
    System.err.println("Installing " + debianName);
    List<String> apt = List.of("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-y");
    Processes.run(log, apt, "update");
    Processes.run(log, apt, "install", "--no-install-recommends", debianName);
  }

  static String program(String name) {
    return find(name)
        .orElseThrow(() -> new RunFailedException(name + " is not installed"))
        .toString();
  }

  /** Debian keeps the servers' programs off an ordinary user's PATH. */
  private static Optional<Path> find(String name) {
    return Stream.of(
            Stream.ofNullable(POSTGRESQL_VERSIONS.listFiles())
                .flatMap(Stream::of)
                .map(version -> version.toPath().resolve("bin")),
            Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of),
            Stream.of(Path.of("/usr/sbin")))
        .flatMap(folders -> folders)
        .map(folder -> folder.resolve(name))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
