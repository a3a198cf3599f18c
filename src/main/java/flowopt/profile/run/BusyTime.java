package flowopt.profile.run;

/**
 * How long one thread of a real run was busy: its CPU time, and the time in which it waited for
 * something outside the flow. The first is read from the thread's clock. The second is estimated
 * from visits, each of which stands for the time since the one before.
 *
 * <p>Waiting for a core or for another step does not count, so the estimate holds when threads
 * outnumber cores. Not thread-safe.
 */
public final class BusyTime {
  /** What a visit finds the thread doing. */
  public enum Doing {
    WORKING,
    /** For a database, a disk or a timer. */
    WAITING_OUTSIDE,
    /** For rows, or for room for its own. */
    WAITING_FOR_STEPS
  }

  private final long start;
  private long lastVisit;
  private long lastCpu;
  private long lastRows;
  private Doing last = Doing.WORKING;

  private long setUp;
  private long cpu;
  private long waits;

  public BusyTime(long startNanos) {
    start = startNanos;
    lastVisit = startNanos;
  }

  /** The CPU time and the rows are those so far. A step sets up until it has done its first row. */
  public void visit(long now, long cpuSoFar, long rowsSoFar, boolean settingUp, Doing doing) {
    // An idle step still looks for rows a thousand times a second.
    boolean idle = doing == Doing.WAITING_FOR_STEPS && rowsSoFar == lastRows;
    long worked = idle ? 0 : Math.max(0, cpuSoFar - lastCpu);
    long waited = doing == Doing.WAITING_OUTSIDE ? now - lastVisit : 0;
    if (settingUp) {
      setUp += Math.max(worked, waited);
    } else {
      cpu += worked;
      waits += waited;
    }
    lastVisit = now;
    lastCpu = Math.max(lastCpu, cpuSoFar);
    lastRows = rowsSoFar;
    last = doing;
  }

  /** The thread ends. It is taken to have gone on as the last visit found it. */
  public void finish(long now, long cpuSoFar, long rowsSoFar, boolean settingUp) {
    visit(now, cpuSoFar, rowsSoFar, settingUp, last);
  }

  public long setUpNanos() {
    return setUp;
  }

  /** After the set-up. */
  public long cpuNanos() {
    return cpu;
  }

  /** After the set-up. A call to the system can be both work and a wait, but counts once. */
  public long wallNanos() {
    return Math.max(cpu, Math.min(cpu + waits, lastVisit - start - setUp));
  }
}
