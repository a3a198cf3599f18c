package flowopt.differential.kettle;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/**
 * Real Kettle with flowopt installed but none of its engine around it, for several runs at once. It
 * has a class loader of its own, since flowopt's script parser is a later version of Kettle's
 * script engine.
 */
public interface Kettle {
  /** The script in a data folder that sets up the run's own H2 database, named by parameter DB. */
  String TABLES = "tables.sql";

  /** The flow in a data folder whose result rows the run gets, as from a job's previous entry. */
  String CALLER = "caller.ktr";

  /** How the name of a table starts if its rows are a result. */
  String WRITTEN = "WRITTEN_";

  /** Many originals hang by design, and taking a slow one for such costs only that run. */
  Duration BRIEF = Duration.ofMillis(400);

  Duration PATIENT = Duration.ofSeconds(4);

  /** Runs the file with the folder as its parameter OUT. */
  Result run(Path ktr, Path out, Setup setup);

  default Result run(Path ktr, Path out, Duration patience) {
    return run(ktr, out, new Setup(ktr.getParent(), false, Setup.Mode.STOCK, patience));
  }

  /** The ids of all step types in this installation. */
  Set<String> stepTypes();

  /** One that fits the JVM's present locale, zone and properties. It stays until the JVM ends. */
  static Kettle shared() {
    return KettleLoader.forPresentSite();
  }
}
