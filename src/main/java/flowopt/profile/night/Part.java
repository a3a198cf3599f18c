package flowopt.profile.night;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one entry of a job took, or one step that runs a transformation or a job, over all its
 * calls. Its fields are stored under their names. Times are milliseconds since the job's start. Not
 * thread-safe.
 */
public final class Part {
  /** A time line could not show more. */
  static final int MAX_SPANS = 64;

  public String name = "";

  /** Kettle's id of the entry's or the step's type. */
  public String type = "";

  /** The name of the transformation or job that it ran; empty if it ran none. */
  public String runs = "";

  public long calls;

  /** The time during which at least one call was under way. */
  public long millis;

  public boolean failed;

  /** Each is a start and an end. Of many calls, those closest together share one. */
  public List<long[]> spans = new ArrayList<>();

  /**
   * By step of its transformation, the time in which it was busy; from a log, the least that can be
   * told.
   */
  public Map<String, Long> steps = new LinkedHashMap<>();

  /** The entries of its job, or the calling steps of its transformation, as they first started. */
  public List<Part> parts = new ArrayList<>();

  /** Set if a log does not say when it ended, so that it counts until its job's end. */
  public transient boolean hasNoEnd;

  private transient int open;
  private transient long openSince;

  /** The part of that name, which is added if it is new. */
  public Part part(String partName, String partType) {
    for (Part part : parts) {
      if (part.name.equals(partName)) {
        return part;
      }
    }
    Part part = new Part();
    part.name = partName;
    part.type = partType;
    parts.add(part);
    return part;
  }

  public Optional<Part> find(String partName) {
    return parts.stream().filter(part -> part.name.equals(partName)).findFirst();
  }

  public void begin(long now) {
    if (open++ == 0) {
      openSince = now;
    }
  }

  public void end(long now) {
    if (open > 0 && --open == 0) {
      add(openSince, now);
    }
  }

  /** Ends all that is still under way here and below, as after an exception. */
  public void abandon(long now) {
    if (open > 0) {
      failed = true;
      open = 1;
      end(now);
    }
    parts.forEach(part -> part.abandon(now));
  }

  /** A call that has ended. What it shares with the calls before it counts once. */
  public void add(long start, long end) {
    long covered = spans.isEmpty() ? 0 : spans.get(spans.size() - 1)[1];
    long from = Math.max(start, covered);
    long to = Math.max(from, end);
    millis += to - from;
    spans.add(new long[] {from, to});
    if (spans.size() > MAX_SPANS) {
      int closest = 1;
      for (int i = 2; i < spans.size(); i++) {
        closest = gapBefore(i) < gapBefore(closest) ? i : closest;
      }
      spans.get(closest - 1)[1] = spans.remove(closest)[1];
    }
  }

  private long gapBefore(int span) {
    return spans.get(span)[0] - spans.get(span - 1)[1];
  }

  /** False if a stored part lacks a member, or holds a null. */
  boolean isWhole() {
    return Stream.of(name, type, runs, spans, steps, parts).allMatch(Objects::nonNull)
        && spans.stream().allMatch(span -> span != null && span.length == 2)
        && !steps.containsValue(null)
        && parts.stream().allMatch(part -> part != null && part.isWhole());
  }
}
