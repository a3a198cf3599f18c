package flowopt.job;

import flowopt.BadInputException;
import flowopt.job.Text.Origin;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.ktr.Step;
import flowopt.profile.store.KettleHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Follows a job's calls in the order of its hops, with the variables that each would have. */
final class TreeReader {
  /** The variables that do not keep one value through a run. */
  final Set<String> changing = new HashSet<>();

  private final Map<Path, JobFile> jobs = new HashMap<>();
  private final Map<Path, Flow> flows = new HashMap<>();

  /** Those of the jobs that are running, the innermost first. */
  private final Deque<Scope> running = new ArrayDeque<>();

  private final Function<Path, byte[]> files;
  private int count;

  TreeReader(Function<Path, byte[]> files) {
    this.files = files;
  }

  Call read(Path file, JobFile job, Map<String, String> given, Map<String, String> properties) {
    Call root = new Call(null, job.name(), "JOB", job.xml());
    root.file = file;
    root.job = job;
    Scope scope = new Scope(properties).inner(file, true);
    given.forEach((name, value) -> scope.set(name, Text.of(value, Origin.GIVEN)));
    Parameters.declare(
        job.xml(), scope, name -> scope.raw(name).filter(any -> given.containsKey(name)));
    root.scope = scope;
    readEntries(root, job, scope);
    return root;
  }

  private void readEntries(Call call, JobFile job, Scope scope) {
    running.push(scope);
    for (Element entry : job.reachable()) {
      add(call, entry, scope);
      if (entry.text("type").equals("SET_VARIABLES")) {
        setVariables(entry, scope);
      }
      setAtRunTime(entry, scope);
    }
    running.pop();
  }

  private void readSteps(Call call, Flow flow, Scope scope) {
    Set<Step> started = flow.started();
    for (Step step : flow.steps()) {
      if (started.contains(step)) {
        if (!CallKind.of(step.type()).isEntry()) {
          add(call, step.xml(), scope);
        }
        setAtRunTime(step.xml(), scope);
      }
    }
  }

  private void add(Call caller, Element xml, Scope outer) {
    if (++count > JobTree.MAX_CALLS) {
      throw new BadInputException(
          "the job is past the limit of " + JobTree.MAX_CALLS + " entries; name one of its jobs");
    }
    Call call = new Call(caller, xml.text("name"), xml.text("type"), xml);
    caller.calls.add(call);
    if (call.kind != CallKind.PLAIN) {
      locate(call, outer).ifPresent(file -> follow(call, file, outer));
    }
  }

  private static Optional<Path> locate(Call call, Scope outer) {
    String name = call.xml.text("filename");
    Text location = call.isByRepository() ? FileRepository.locate(call, outer) : outer.fill(name);
    call.location = location;
    Optional<Path> file = Locations.localFile(location.text);
    if (call.isByRepository() && !file.filter(Files::isRegularFile).isPresent()) {
      call.problem = "runs no file, but what a repository holds";
    } else if (!location.isKnown()) {
      call.problem = "runs a file whose name depends on " + String.join(", ", location.unknown);
    } else if (!file.isPresent()) {
      // The name may be a URL with a password.
      call.problem = "runs a file that is not on this machine, or not named by a full path";
    } else if (callers(call) > JobTree.MAX_DEPTH || isRunning(call, file.get())) {
      call.problem = "runs a file that leads back to it";
    }
    return file.filter(found -> call.problem == null);
  }

  private static int callers(Call call) {
    return call.caller == null ? 0 : 1 + callers(call.caller);
  }

  private static boolean isRunning(Call call, Path file) {
    return call.caller != null && (file.equals(call.caller.file) || isRunning(call.caller, file));
  }

  private void follow(Call call, Path file, Scope outer) {
    try {
      if (call.kind.runsJob()) {
        call.job =
            jobs.computeIfAbsent(file, any -> JobFile.parse(file.toString(), files.apply(file)));
      } else {
        call.flow =
            flows.computeIfAbsent(file, any -> Flow.parse(file.toString(), files.apply(file)));
      }
    } catch (BadInputException e) {
      call.problem = "runs " + e.getMessage();
      return;
    }
    Scope scope = outer.inner(file, call.kind.runsJob());
    call.file = file;
    call.scope = scope;
    Parameters.pass(call, call.content().get(), outer, scope);
    call.job().ifPresent(job -> readEntries(call, job, scope));
    call.flow().ifPresent(flow -> readSteps(call, flow, scope));
  }

  private void setAtRunTime(Element part, Scope scope) {
    for (String name : Mentions.setBy(part)) {
      changing.add(name);
      scope.set(name, Parameters.fromRow(name, scope));
      running.forEach(job -> job.set(name, Parameters.fromRow(name, job)));
    }
  }

  private void setVariables(Element entry, Scope scope) {
    Locations.localFile(scope.fill(entry.text("filename")).text)
        .filter(Files::isRegularFile)
        .map(KettleHome::properties)
        .ifPresent(
            file ->
                file.forEach(
                    (name, value) -> set(entry, name, value, entry.text("file_variable_type"))));
    for (Element field : entry.all("fields/field")) {
      set(
          entry,
          field.text("variable_name"),
          field.text("variable_value"),
          field.text("variable_type"));
    }
  }

  private void set(Element entry, String name, String raw, String reach) {
    Scope own = running.getFirst();
    Text value =
        (entry.flag("replacevars") ? own.fill(raw) : Text.of(raw, Origin.LITERAL)).asSetting();
    for (Scope job : reach.equals("CURRENT_JOB") ? Collections.singleton(own) : running) {
      if (job.raw(name).filter(old -> !old.text.equals(value.text)).isPresent()) {
        changing.add(name);
      }
      job.set(name, value);
    }
  }
}
