package flowopt.profile.check;

import flowopt.profile.measure.Rounds;
import flowopt.profile.run.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a check of two plans found. Read-only outside this package. */
public final class Verdict {
  /** How the two plans compare. */
  public enum Outcome {
    /** Every target got rows, and the same from both. See {@link #sampled}. */
    SAME,
    /** No difference was found, but some target's rows were not compared, or there is no target. */
    UNCHECKED,
    DIFFERS,
    /** The first failed or hung, so there was nothing to compare with. */
    FIRST_FAILS,
    /** The second failed or hung where the first succeeded. */
    SECOND_FAILS
  }

  /** How much of the order of a target's rows was compared. */
  public enum Order {
    ALL,
    /** That of a sort's keys. Rows with equal keys were compared as a multiset. */
    KEYS,
    NONE
  }

  /** A target whose rows were compared and are the same. */
  public static final class Match {
    private final String target;
    private final long rows;
    private final Order order;
    private final List<String> leftOut;

    Match(String target, long rows, Order order, Collection<String> leftOut) {
      this.target = target;
      this.rows = rows;
      this.order = order;
      this.leftOut = Collections.unmodifiableList(new ArrayList<>(leftOut));
    }

    public String target() {
      return target;
    }

    public long rows() {
      return rows;
    }

    public boolean inOrder() {
      return order == Order.ALL;
    }

    public Order order() {
      return order;
    }

    /** The fields with values that change from run to run. Those values were not compared. */
    public List<String> leftOut() {
      return leftOut;
    }
  }

  /** One plan's time on the checked input, without its targets and without start-up. */
  public static final class Timing {
    private final Duration wall;
    private final Duration cpu;

    Timing(long wallNanos, long cpuNanos) {
      wall = Duration.ofNanos(wallNanos);
      cpu = Duration.ofNanos(cpuNanos);
    }

    public Duration wall() {
      return wall;
    }

    /** Of the step threads, with what they burn while they wait for rows. */
    public Duration cpu() {
      return cpu;
    }
  }

  final List<Match> matches = new ArrayList<>();
  final List<Difference> differences = new ArrayList<>();
  final Map<String, String> unchecked = new LinkedHashMap<>();
  final Map<String, Long> sampled = new LinkedHashMap<>();
  final List<String> replayed = new ArrayList<>();
  @Nullable Failure failure;
  boolean firstFailed;
  @Nullable Rounds rounds;
  Timing first = new Timing(0, 0);
  Timing second = new Timing(0, 0);

  Verdict() {}

  public Outcome outcome() {
    if (failure != null) {
      return firstFailed ? Outcome.FIRST_FAILS : Outcome.SECOND_FAILS;
    }
    if (!differences.isEmpty()) {
      return Outcome.DIFFERS;
    }
    return unchecked.isEmpty() && !matches.isEmpty() ? Outcome.SAME : Outcome.UNCHECKED;
  }

  /** Whether both plans ran and showed no difference, though a target may be uncompared. */
  public boolean foundNoFault() {
    return failure == null && differences.isEmpty();
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  public List<Match> matches() {
    return Collections.unmodifiableList(matches);
  }

  /** The first difference of each target that has one. */
  public List<Difference> differences() {
    return Collections.unmodifiableList(differences);
  }

  /** The targets whose rows could not be compared, each with the reason. */
  public Map<String, String> unchecked() {
    return Collections.unmodifiableMap(unchecked);
  }

  /** The sources that had more rows than the check read, each with the rows read. */
  public Map<String, Long> sampled() {
    return Collections.unmodifiableMap(sampled);
  }

  /** The sources that gave each run other rows, so that one reading was fed to both plans. */
  public List<String> replayed() {
    return Collections.unmodifiableList(replayed);
  }

  /** With the second plan as the challenger. Empty unless both were timed in turn. */
  public Optional<Rounds> rounds() {
    return Optional.ofNullable(rounds);
  }

  public Timing first() {
    return first;
  }

  public Timing second() {
    return second;
  }

  /** The failure or the first difference in one line, or empty if there is neither. */
  public Optional<String> problem() {
    return failure != null
        ? Optional.of(failure.toString())
        : differences.stream().findFirst().map(Difference::toString);
  }

  @Override
  public String toString() {
    return outcome() + problem().map(text -> ": " + text).orElse("");
  }
}
