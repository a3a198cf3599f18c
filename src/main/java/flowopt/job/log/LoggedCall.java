package flowopt.job.log;

import flowopt.job.Call;
import flowopt.ktr.Element;
import flowopt.ktr.JobFile;
import flowopt.ktr.Step;
import flowopt.profile.log.StepSummary;
import flowopt.profile.night.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry or a calling step while the log of one night is read. Times are as in a {@link Part}.
 */
final class LoggedCall {
  final Call call;

  /** What the log may call the file that it runs. */
  final List<String> names = new ArrayList<>();

  final @Nullable StepEnds steps;

  private final @Nullable LoggedCall caller;
  private final Map<Call, LoggedCall> callees = new LinkedHashMap<>();
  private @Nullable Part part;
  private boolean open;
  private boolean hasCalled;
  private boolean inParallel;
  private long start;
  private long lastSeen;

  /** For the job itself, which starts now. */
  LoggedCall(Call call, Part part) {
    this(null, call);
    this.part = part;
    open = true;
  }

  private LoggedCall(@Nullable LoggedCall caller, Call call) {
    this.caller = caller;
    this.call = call;
    names.addAll(namesOf(call));
    steps = call.flow().map(StepEnds::new).orElse(null);
  }

  static List<String> namesOf(Call call) {
    List<String> names = new ArrayList<>();
    call.job().ifPresent(job -> names.add(job.name()));
    call.flow().ifPresent(flow -> names.add(flow.xml().text("info/name")));
    call.file().ifPresent(file -> names.add(LogLine.stem(String.valueOf(file.getFileName()))));
    return names;
  }

  LoggedCall callee(Call inner) {
    return callees.computeIfAbsent(inner, any -> new LoggedCall(this, inner));
  }

  /** Those whose files may be writing to the log now, the innermost first. */
  void addRunning(List<LoggedCall> running) {
    if (steps != null && open) {
      // No line says that a step is about to call.
      call.calls().forEach(inner -> callee(inner).addRunning(running));
    } else {
      callees.values().stream()
          .filter(inner -> inner.open)
          .forEach(inner -> inner.addRunning(running));
    }
    running.add(this);
  }

  private Part part() {
    if (part == null) {
      part = Objects.requireNonNull(caller).part().part(call.name, call.type);
      part.runs = names.isEmpty() ? "" : names.get(0);
    }
    return part;
  }

  long lastSeen() {
    return lastSeen;
  }

  void seen(long now) {
    lastSeen = now;
    if (caller != null) {
      caller.seen(now);
    }
  }

  /** One of its job's entries starts, which ends the one before it. */
  void startEntry(Call entry, long now) {
    JobFile job = call.job().get();
    Optional<LoggedCall> before =
        callees.values().stream()
            .filter(other -> other.open && job.after(other.call.xml).contains(entry.xml))
            .max(Comparator.comparingLong(LoggedCall::lastSeen));
    before.ifPresent(other -> other.close(now));
    if (!before.isPresent() && caller != null && isFirst(job, entry)) {
      startCall(now);
    }
    LoggedCall started = callee(entry);
    started.close(now);
    started.inParallel =
        job.start().filter(first -> launches(job, first, entry)).isPresent()
            || job.reachable().stream().anyMatch(other -> launches(job, other, entry));
    started.open(now);
  }

  static boolean isFirst(JobFile job, Call entry) {
    return job.start().filter(start -> job.after(start).indexOf(entry.xml) == 0).isPresent();
  }

  private static boolean launches(JobFile job, Element from, Call entry) {
    return from.flag("parallel") && job.after(from).contains(entry.xml);
  }

  /** The line comes only when all the entries after this one have ended too. */
  void endEntry(Call entry, long now, boolean succeeded) {
    LoggedCall ended = callee(entry);
    if (ended.open && !succeeded) {
      ended.part().failed = true;
    }
    ended.close(now);
    seen(now);
  }

  /** Its job or transformation starts, for the first time or once more. */
  void startCall(long now) {
    if (call.kind.isEntry()) {
      endCall(lastSeen);
    } else {
      close(lastSeen);
      open(now);
    }
    hasCalled = true;
    part().calls++;
    if (steps != null) {
      steps.start(now);
    }
    seen(now);
  }

  void endStep(Step step, StepSummary summary, long now) {
    StepEnds ends = Objects.requireNonNull(steps);
    if (!open || !hasCalled || ends.has(step, summary)) {
      // Some versions log no start.
      startCall(open ? lastSeen : now);
    }
    ends.add(step, summary, now);
    seen(now);
  }

  /** Whether a call is under way in which the step has not ended yet. */
  boolean awaits(Step step, StepSummary summary) {
    return open && steps != null && !steps.has(step, summary);
  }

  private void open(long now) {
    open = true;
    hasCalled = false;
    start = now;
    part();
    seen(now);
  }

  void close(long now) {
    if (open) {
      open = false;
      endCall(now);
      part().add(start, now);
      boolean ranNothing = call.runsForEachRow() && call.file().isPresent();
      part().calls += hasCalled || ranNothing || caller == null ? 0 : 1;
    }
  }

  private void endCall(long now) {
    if (steps != null) {
      steps.addTo(part().steps);
    }
    for (LoggedCall inner : callees.values()) {
      // Kettle logs no end for a step's call, nor for the entry with which a parallel branch
      // starts.
      boolean silent = inner.open && (inner.inParallel || !inner.call.kind.isEntry());
      if (silent && !inner.hasCalled) {
        inner.part().hasNoEnd = true;
      }
      inner.close(silent && inner.hasCalled ? inner.lastSeen : now);
    }
  }
}
