package flowopt.bench.kettle.speed;

import flowopt.bench.kettle.Sample;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A sample's data, ready to be read: its files, and a running database if it needs one. */
public record Inputs(Path data, Optional<TestDatabase> database) implements AutoCloseable {
  /** Loading the tables leaves a log in the scratch folder. */
  public static Inputs open(Sample sample, Path data, Path scratch)
      throws IOException, InterruptedException {
    if (!Files.exists(sample.tables())) {
      return new Inputs(data, Optional.empty());
    }
    TestDatabase database = Dbms.POSTGRESQL.create();
    database.psql(sample.tables(), data, scratch.resolve("load-tables.log"));
    return new Inputs(data, Optional.of(database));
  }

  /** Each as NAME=VALUE. */
  public List<String> parameters() {
    List<String> parameters = new ArrayList<>(List.of("DATA_DIR=" + data));
    database.ifPresent(server -> parameters.addAll(server.parameters()));
    return parameters;
  }

  @Override
  public void close() {
    database.ifPresent(TestDatabase::close);
  }
}
