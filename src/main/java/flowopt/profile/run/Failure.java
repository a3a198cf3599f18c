package flowopt.profile.run;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Why a run did not finish. Kettle's own messages quote row values and connection strings, so only
 * the step and one of a fixed set of kinds leave the child.
 */
public final class Failure implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final String ASK_PAN = "run it with Pan to see Kettle's own message";

  /** What happened and the mend. */
  public enum Kind {
    LOAD("cannot be loaded by Kettle", ASK_PAN),
    MISSING_PLUGIN("needs a plugin that this PDI does not load", "name another with --pdi"),
    START("could not start", "check its settings and --param, or " + ASK_PAN),
    FILE("could not read a file", "check its path and --param"),
    DATABASE("got an error from its database", "check the connection, its driver and the SQL"),
    VALUE("met a value that it could not convert or compute with", ASK_PAN),
    SCRIPT("failed in its code", ASK_PAN),
    OTHER("failed", ASK_PAN),
    MEMORY("ran out of memory", "lower --sample, or raise -Xmx in PENTAHO_DI_JAVA_OPTIONS"),
    SPACE(
        "found no space left in the temporary folder, where measuring keeps the files of sorts",
        "free some, or name another with -Djava.io.tmpdir in FLOWOPT_JAVA_OPTIONS"),
    STALLED(
        "was still waiting for an answer from its database at the time limit",
        "check the server, the network and locks on its tables, or raise --time-limit for a slow query"),
    DEADLOCK(
        "hangs: every step waits for another",
        "where a stream splits and joins again, read the source twice or add a Blocking step"),
    TIME_LIMIT("was still running at the time limit", "raise --time-limit or lower --sample"),
    CRASH("ended Kettle's process", ASK_PAN);

    private final String what;
    private final String mend;

    Kind(String what, String mend) {
      this.what = what;
      this.mend = mend;
    }
  }

  private final Kind kind;
  private final @Nullable String step;

  public Failure(Kind kind, @Nullable String step) {
    this.kind = kind;
    this.step = step;
  }

  public Kind kind() {
    return kind;
  }

  public @Nullable String step() {
    return step;
  }

  public boolean isHang() {
    return kind == Kind.DEADLOCK || kind == Kind.TIME_LIMIT || kind == Kind.STALLED;
  }

  /** The step and what happened to it. */
  public String cause() {
    return (step == null ? "the transformation" : "step '" + step + "'") + " " + kind.what;
  }

  /** One line with the step and the mend, to follow a file's name. */
  @Override
  public String toString() {
    return cause() + "; " + kind.mend;
  }
}
