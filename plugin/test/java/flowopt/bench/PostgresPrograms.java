package flowopt.bench;

import flowopt.RunFailedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the folder with PostgreSQL's server programs, and installs them if there is none. */
final class PostgresPrograms {
  static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private static final File DEBIAN_VERSIONS = new File("/usr/lib/postgresql");

  private PostgresPrograms() {}

  static Optional<Path> find() {
    Stream<Path> debian =
        Stream.ofNullable(DEBIAN_VERSIONS.listFiles())
            .flatMap(Stream::of)
            .map(version -> version.toPath().resolve("bin"));
    return Stream.concat(debian, searchPath()).filter(PostgresPrograms::areIn).findFirst();
  }

  /** Only root can take Debian's package. Anyone can put conda-forge's into the given folder. */
  static Path findOrInstall(Path folder) throws IOException, InterruptedException {
    Optional<Path> found =
        find().or(() -> Optional.of(folder.resolve("bin")).filter(PostgresPrograms::areIn));
    if (found.isPresent()) {
      return found.get();
    }
    System.err.println("Installing PostgreSQL");
    Path log = folder.resolveSibling("install-postgresql.log");
    if (AS_ROOT && isOnPath("apt-get")) {
      List<String> apt = List.of("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-y");
      Processes.run(log, apt, "update");
      Processes.run(log, apt, "install", "--no-install-recommends", "postgresql");
      return find().orElseThrow();
    }
    if (isOnPath("micromamba")) {
      return installFromCondaForge(folder, log);
    }
    throw new RunFailedException(
        "PostgreSQL is missing; install its server, or micromamba, or run this as root on Debian");
  }

  private static Path installFromCondaForge(Path folder, Path log)
      throws IOException, InterruptedException {
    List<String> channel = List.of("--override-channels", "-c", "conda-forge");
    Processes.run(log, "micromamba", "create", "-y", "-p", folder, channel, "postgresql");
    return folder.resolve("bin");
  }

  private static boolean areIn(Path folder) {
    return Stream.of("initdb", "pg_ctl", "psql").map(folder::resolve).allMatch(Files::isExecutable);
  }

  private static boolean isOnPath(String program) {
    return searchPath().anyMatch(folder -> Files.isExecutable(folder.resolve(program)));
  }

  private static Stream<Path> searchPath() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of);
  }
}
