package flowopt.job;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The job itself, one of its entries, or a step that runs a file, with all that it calls in turn. A
 * file that is called from two places is in the tree twice, each time with its own variables.
 */
public final class Call {
  public final String name;
  public final String type;
  public final CallKind kind;

  /** The entry or the step in the calling file; for the job itself, its root. */
  public final Element xml;

  final List<Call> calls = new ArrayList<>();
  final @Nullable Call caller;

  @Nullable Text location;
  @Nullable Path file;
  @Nullable JobFile job;
  @Nullable Flow flow;
  @Nullable Scope scope;
  @Nullable String problem;

  Call(@Nullable Call caller, String name, String type, Element xml) {
    this.caller = caller;
    this.name = name;
    this.type = type;
    this.xml = xml;
    kind = CallKind.of(type);
  }

  /** The entries of its job that can run, or the steps of its transformation that run a file. */
  public List<Call> calls() {
    return Collections.unmodifiableList(calls);
  }

  /** Empty for the job itself. */
  public Optional<Call> caller() {
    return Optional.ofNullable(caller);
  }

  /** This call and all below it, each before those that it makes. */
  public List<Call> all() {
    List<Call> all = new ArrayList<>(Collections.singletonList(this));
    calls.forEach(call -> all.addAll(call.all()));
    return all;
  }

  /** The file that it runs, if that was read. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  public Optional<JobFile> job() {
    return Optional.ofNullable(job);
  }

  public Optional<Flow> flow() {
    return Optional.ofNullable(flow);
  }

  /** The root of the file that it runs. */
  public Optional<Element> content() {
    return job == null ? flow().map(Flow::xml) : Optional.of(job.xml());
  }

  /** Why the file that it runs was not read, in words that follow its name. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Whether it names what it runs by a repository's folder, and not by a file. */
  public boolean isByRepository() {
    return caller != null
        && kind != CallKind.PLAIN
        && (xml.text("filename").isEmpty() || xml.text("specification_method").startsWith("rep_"));
  }

  public boolean runsForEachRow() {
    return xml.flag("exec_per_row")
        || ((kind == CallKind.EXECUTOR || kind == CallKind.JOB_EXECUTOR)
            && xml.text("group_size").equals("1"));
  }

  /** The text as the file that it runs would see it. */
  public Text fill(String text) {
    return Objects.requireNonNull(scope).fill(text);
  }

  /** The variables that the file names in those of its parts that run. */
  public Set<String> variables() {
    if (job != null) {
      return Mentions.in(job.xml(), job.reachable());
    }
    return flow()
        .map(
            read ->
                Mentions.in(
                    read.xml(),
                    read.started().stream().map(Step::xml).collect(Collectors.toList())))
        .orElse(Collections.emptySet());
  }

  @Override
  public String toString() {
    return Names.quote(name);
  }
}
