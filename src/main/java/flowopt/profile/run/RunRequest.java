package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A transformation to run exactly as given, and what to observe. Keys are step names. */
public final class RunRequest implements Serializable {
  private static final long serialVersionUID = 1L;

  /** How the steps are driven. */
  public enum Mode {
    /** Loads the file and runs nothing. */
    LOAD,
    /** One step at a time to its end, so that each is timed alone. */
    STAGED,
    /** Reads one source, and keeps rows from all over it for later staged runs. */
    SURVEY,
    /** As Pan runs it: a thread a step, and bounded row sets. */
    LIVE
  }

  /** What a live run does with the rows of its {@link #replayedSources}. */
  public enum Replay {
    OFF,
    /** Keeps them in the child's memory. */
    RECORD,
    /** Emits the rows last recorded instead of reading the source. */
    PLAY
  }

  public final Mode mode;
  public final byte[] ktr;

  /** The absolute path that the Internal.* variables show. The file itself is not read. */
  public final String file;

  public final Map<String, String> parameters = new HashMap<>();

  /** The steps that may write. The others reach a database only through the engine's guard. */
  public final Set<String> allowedSteps = new HashSet<>();

  /** The steps whose SQL is sent whatever it says, though read-only unless they are allowed. */
  public final Set<String> trustedSteps = new HashSet<>();

  /** Staged: the steps that run with their writes to a database withheld. */
  public final Set<String> rehearsedSteps = new HashSet<>();

  /** Staged: the sources that hand on rows of their last survey in place of their first ones. */
  public final Set<String> spreadSources = new HashSet<>();

  /** Staged: these steps read no more rows once they have worked for so many nanoseconds. */
  public final Map<String, Long> timeLimits = new HashMap<>();

  /** Survey: how many rows to keep, and for how long to read. */
  public long surveyRows;

  public long surveyNanos;

  /** When the parent will give up. The engine sets it. */
  public long patienceNanos;

  /** Per step, the SQL in its settings. */
  public final Map<String, String> queries = new HashMap<>();

  /** Each copy of these steps ends after writing this many rows. */
  public final Map<String, Long> rowLimits = new HashMap<>();

  /** Staged: per step, the steps whose rows it reads as a fixed cost. */
  public final Map<String, Set<String>> infoInputs = new HashMap<>();

  /** Staged: per step, an Integer field whose written values are collected. */
  public final Map<String, String> probes = new HashMap<>();

  /** Staged: steps that read text files, whose lines are estimated when the step is cut short. */
  public final Set<String> lineReaders = new HashSet<>();

  /** Staged: per step, the query that counts its rows when it is cut short. */
  public final Map<String, CountQuery> countQueries = new HashMap<>();

  /** Staged: per step, a setting that bounds its rows, to be resolved with the run's variables. */
  public final Map<String, String> rowBounds = new HashMap<>();

  /** Live: the hops whose rows are digested. */
  public final List<Capture> captures = new ArrayList<>();

  /** Live: the hops whose ties are wanted. */
  public final List<Ties> ties = new ArrayList<>();

  /**
   * Live: steps without input whose output is hashed, to tell whether two runs read the same. Each
   * comes with its settings, which are hashed with the run's variables filled in.
   */
  public final Map<String, String> watchedSources = new HashMap<>();

  /** Live: those of the watched sources that are recorded or played. */
  public final Set<String> replayedSources = new HashSet<>();

  public Replay replay = Replay.OFF;

  public RunRequest(Mode mode, byte[] ktr, String file) {
    this.mode = mode;
    this.ktr = ktr.clone();
    this.file = file;
  }
}
