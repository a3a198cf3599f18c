package flowopt.job;

import flowopt.ktr.Names;
import flowopt.profile.night.Part;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One line of a job's profile: an entry or a calling step in the last run, and in earlier ones. */
public final class EntryTime {
  public final Part part;

  /** 0 for the job itself. */
  public final int depth;

  /** The oldest first, from the earlier runs that succeeded and got here. */
  private final List<Part> earlier;

  private final Optional<Path> file;
  private final List<EntryTime> inner = new ArrayList<>();

  /** The call is the part's place in the job as it is now, which may have been edited since. */
  EntryTime(Part part, Optional<Call> call, List<Part> earlier, int depth) {
    this.part = part;
    this.earlier = earlier;
    this.depth = depth;
    file = call.flatMap(Call::file);
    Map<String, Call> notRun = new LinkedHashMap<>();
    call.ifPresent(known -> known.calls.forEach(next -> notRun.put(next.name, next)));
    part.parts.forEach(next -> add(next, Optional.ofNullable(notRun.remove(next.name))));
    for (Call next : notRun.values()) {
      if (part.calls > 0 || !part.spans.isEmpty()) {
        add(new Part().part(next.name, next.type), Optional.of(next));
      }
    }
  }

  private void add(Part next, Optional<Call> call) {
    List<Part> before = new ArrayList<>();
    earlier.forEach(past -> past.find(next.name).ifPresent(before::add));
    inner.add(new EntryTime(next, call, before, depth + 1));
  }

  /** What it runs, if that is known. */
  public Optional<Path> file() {
    return file;
  }

  public List<EntryTime> inner() {
    return Collections.unmodifiableList(inner);
  }

  /** This line and all below it. */
  public List<EntryTime> all() {
    List<EntryTime> all = new ArrayList<>(Collections.singletonList(this));
    inner.forEach(next -> all.addAll(next.all()));
    return all;
  }

  public CallKind kind() {
    return depth == 0 ? CallKind.JOB : CallKind.of(part.type);
  }

  public boolean ran() {
    return !part.spans.isEmpty();
  }

  /** The median of the earlier runs; empty if it is new. */
  public OptionalLong usual(ToLongFunction<Part> figure) {
    long[] sorted = earlier.stream().mapToLong(figure).sorted().toArray();
    return sorted.length == 0
        ? OptionalLong.empty()
        : OptionalLong.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
  }

  public OptionalLong usualMillis() {
    return usual(past -> past.millis);
  }

  /** What it took beyond its usual time; all of it if it is new. */
  public long growthMillis() {
    return part.millis - usualMillis().orElse(0);
  }

  /** Its time in each earlier run, and then in the last. */
  public long[] history() {
    return Stream.concat(earlier.stream(), Stream.of(part)).mapToLong(run -> run.millis).toArray();
  }

  /** The busiest first. A step that makes calls is left out, since those have their own lines. */
  public List<StepTime> steps() {
    List<StepTime> steps = new ArrayList<>();
    part.steps.forEach(
        (name, millis) -> {
          if (!part.find(name)
              .filter(callee -> !callee.steps.isEmpty() || !callee.parts.isEmpty())
              .isPresent()) {
            // Busy times are estimates from samples.
            steps.add(new StepTime(this, name, Math.min(millis, part.millis)));
          }
        });
    steps.sort(Comparator.comparingLong(step -> -step.millis));
    return steps;
  }

  /**
   * The lines that did the work themselves, none of which holds another. A transformation gives way
   * to an executor that took most of its time.
   */
  List<EntryTime> workers() {
    boolean delegates =
        kind().runsJob()
            ? inner.stream().anyMatch(EntryTime::ran)
            : inner.stream()
                .anyMatch(next -> next.takesTurns() && next.part.millis * 2 > part.millis);
    List<EntryTime> workers = new ArrayList<>();
    if (delegates) {
      inner.stream()
          .filter(next -> next.ran() && next.takesTurns())
          .forEach(next -> workers.addAll(next.workers()));
    } else {
      workers.add(this);
    }
    return workers;
  }

  /** A mapping lasts as long as its caller, however little it does. */
  private boolean takesTurns() {
    return kind() != CallKind.MAPPING;
  }

  @Override
  public String toString() {
    return Names.quote(part.name);
  }

  /** A step of the transformation that a line runs. */
  public static final class StepTime {
    public final EntryTime entry;
    public final String name;
    public final long millis;

    private StepTime(EntryTime entry, String name, long millis) {
      this.entry = entry;
      this.name = name;
      this.millis = millis;
    }

    /** What it took beyond its usual time. */
    public long growthMillis() {
      return millis - entry.usual(past -> past.steps.getOrDefault(name, 0L)).orElse(0);
    }
  }
}
