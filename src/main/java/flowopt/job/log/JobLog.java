package flowopt.job.log;

import flowopt.BadInputException;
import flowopt.job.Call;
import flowopt.job.JobTree;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.log.LogFile;
import flowopt.profile.log.StepSummary;
import flowopt.profile.night.Night;
import flowopt.profile.night.Nights;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads every run of a job from a log of the level Basic. It knows no words of any language. Lines
 * are told apart by who wrote them and by the name in brackets, and a run's first lines show how
 * this log words the start of a job and of an entry.
 */
public final class JobLog {
  private static final Pattern RESULT = Pattern.compile("\\[(true|false)]\\)");

  /** The job's start and end. Its other lines hold a number or a name. */
  private static final Pattern PLAIN = Pattern.compile("[^\\d\\[]+");

  private final JobTree tree;
  private final List<String> jobNames;
  private final List<Night> nights = new ArrayList<>();

  private String jobStarts = "";
  private String entryStarts = "";
  private LocalDateTime began = LocalDateTime.MIN;
  private LocalDateTime latest = LocalDateTime.MIN;
  private @Nullable LoggedCall job;

  private JobLog(JobTree tree) {
    this.tree = tree;
    jobNames = LoggedCall.namesOf(tree.root());
  }

  /** The oldest first, and at least one. */
  public static List<Night> read(JobTree tree, Path file) {
    JobLog log = new JobLog(tree);
    LogFile.read(file, log::readLine);
    if (log.job != null) {
      log.end(log.now(), false);
    }
    if (log.nights.isEmpty()) {
      throw new BadInputException(
          file
              + ": has no line on which "
              + Names.quote(tree.name())
              + " starts its first entry; log a run at the level Basic, and save it as UTF-8 text");
    }
    return log.nights;
  }

  private void readLine(String text) {
    LogLine line = LogLine.of(text).orElse(null);
    if (line == null) {
      return;
    }
    latest = line.time;
    line.messageOf(jobNames).ifPresent(this::readOuterJob);
    LoggedCall outermost = job;
    if (outermost == null) {
      return;
    }
    StepSummary summary = StepSummary.of(text).orElse(null);
    if (summary != null || line.hasBrackets()) {
      List<LoggedCall> running = new ArrayList<>();
      outermost.addRunning(running);
      if (summary != null) {
        endStep(running, summary);
      } else if (running.stream().noneMatch(call -> readEntry(call, line))) {
        startTransformation(running, line);
      }
    }
  }

  private void readOuterJob(String message) {
    if (PLAIN.matcher(message).matches()) {
      boolean starts = job == null || message.equals(jobStarts);
      if (job != null) {
        end(starts ? job.lastSeen() : now(), !starts);
      }
      jobStarts = starts ? message : "";
    } else if (job == null && !RESULT.matcher(message).find()) {
      tree.root().calls().stream()
          .filter(entry -> LoggedCall.isFirst(tree.job(), entry) && names(message, entry))
          .findFirst()
          .ifPresent(entry -> begin(wording(message, entry)));
    }
  }

  private void begin(String wording) {
    entryStarts = wording;
    began = latest;
    Night night = Night.of(tree.name(), began);
    nights.add(night);
    nights.subList(0, Math.max(0, nights.size() - Nights.KEPT)).clear();
    job = new LoggedCall(tree.root(), night.job);
  }

  private void end(long time, boolean finished) {
    Objects.requireNonNull(job).close(time);
    night().unfinished = !finished;
    job = null;
  }

  private Night night() {
    return nights.get(nights.size() - 1);
  }

  private long now() {
    return Math.max(0, Duration.between(began, latest).toMillis());
  }

  /** Whether the line starts or ends an entry of this job. */
  private boolean readEntry(LoggedCall caller, LogLine line) {
    String message = caller.call.job().flatMap(any -> line.messageOf(caller.names)).orElse("");
    for (Call entry : caller.call.calls()) {
      if (names(message, entry)) {
        Matcher result = RESULT.matcher(message);
        if (wording(message, entry).equals(entryStarts)) {
          caller.startEntry(entry, now());
          return true;
        } else if (result.find()) {
          boolean succeeded = Boolean.parseBoolean(result.group(1));
          caller.endEntry(entry, now(), succeeded);
          night().job.failed = caller.equals(job) ? !succeeded : night().job.failed;
          return true;
        }
      }
    }
    return false;
  }

  private static boolean names(String message, Call entry) {
    return message.contains("[" + entry.name + "]");
  }

  private static String wording(String message, Call entry) {
    return message.replace("[" + entry.name + "]", "[]");
  }

  /** "Dispatching started for transformation [name]". */
  private void startTransformation(List<LoggedCall> running, LogLine line) {
    running.stream()
        .filter(call -> call.steps != null)
        .filter(
            call ->
                line.messageOf(call.names)
                    .filter(
                        message ->
                            call.names.stream()
                                .anyMatch(name -> message.endsWith("[" + name + "]")))
                    .isPresent())
        // Of two that run one file, that which has been silent for longer.
        .min(Comparator.comparingLong(LoggedCall::lastSeen))
        .ifPresent(call -> call.startCall(now()));
  }

  private void endStep(List<LoggedCall> running, StepSummary summary) {
    Map<LoggedCall, Step> having = new LinkedHashMap<>();
    for (LoggedCall call : running) {
      call.call.flow().flatMap(summary::stepIn).ifPresent(step -> having.put(call, step));
    }
    having.entrySet().stream()
        .min(Comparator.comparing(found -> !found.getKey().awaits(found.getValue(), summary)))
        .ifPresent(found -> found.getKey().endStep(found.getValue(), summary, now()));
  }
}
