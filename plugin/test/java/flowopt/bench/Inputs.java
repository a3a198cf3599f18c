package flowopt.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A sample's data, ready to be read: its files, and a running database if it needs one. */
record Inputs(Path data, Optional<Postgres> database) implements AutoCloseable {
  /** PostgreSQL is installed under the scratch folder if it has to be, and logs there. */
  static Inputs open(Sample sample, Path data, Path scratch)
      throws IOException, InterruptedException {
    if (!Files.exists(sample.tables())) {
      return new Inputs(data, Optional.empty());
    }
    Path programs = PostgresPrograms.findOrInstall(scratch.resolve("postgresql"));
    Path log = scratch.resolve("postgresql.log");
    return new Inputs(data, Optional.of(Postgres.start(programs, sample.tables(), data, log)));
  }

  /** Each as NAME=VALUE. */
  List<String> parameters() {
    List<String> parameters = new ArrayList<>(List.of("DATA_DIR=" + data));
    database.ifPresent(server -> parameters.addAll(server.parameters()));
    return parameters;
  }

  @Override
  public void close() {
    database.ifPresent(Postgres::close);
  }
}
