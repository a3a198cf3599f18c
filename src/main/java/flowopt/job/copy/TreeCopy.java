package flowopt.job.copy;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.Writes;
import flowopt.job.Call;
import flowopt.job.CallKind;
import flowopt.job.JobTree;
import flowopt.job.Locations;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.profile.store.KettleHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A copy of a job's files in another folder, laid out as the originals are. Its calls lead to the
 * copies. All else that a file finds from its own folder, such as data and scripts, it still finds
 * in the original's, so the copy reads and writes what the original would.
 */
public final class TreeCopy {
  private final JobTree tree;
  private final Path folder;
  private final FolderHabits habits;

  /** By original, its first call. */
  private final Map<Path, Call> copied = new LinkedHashMap<>();

  /** The entries and steps that lead to a copy, by the original that holds them. */
  private final Map<Path, List<Call>> redirected = new HashMap<>();

  private final Map<Call, String> left = new LinkedHashMap<>();
  private final Map<Element, List<Call>> byCaller = new HashMap<>();
  private Path common;

  /** Decides what is copied where, and fails now if the copy could not be written or trusted. */
  public TreeCopy(JobTree tree, Path folder, FolderHabits habits) {
    this.tree = tree;
    this.habits = habits;
    this.folder = folder.toAbsolutePath().normalize();
    common = tree.file().resolveSibling("");
    tree.root()
        .all()
        .forEach(call -> byCaller.computeIfAbsent(call.xml, any -> new ArrayList<>()).add(call));
    if (OwnFolder.isAskedFor(tree.job().xml())) {
      throw cannotCopy("a script in it asks for the job's folder");
    }
    if (tree.root().all().stream().anyMatch(Call::isByRepository)) {
      throw cannotCopy("it calls what a repository holds");
    }
    add(tree.root());
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new BadInputException(folder + ": is not a folder; name one for the job's copy");
    }
    for (Path original : copied.keySet()) {
      for (Path input : inputs()) {
        UserFiles.requireDistinct(copyOf(original), input);
      }
    }
    Map<Path, byte[]> draft =
        contents(
            file -> Objects.requireNonNull(copied.get(file)).flow().get(), FolderHabits.CURRENT);
    for (JobTree original : new LinkedHashSet<>(Arrays.asList(tree, tree.withDefaults()))) {
      requireSameVariables(original.root(), original.forOther(job(), draft).root());
    }
  }

  private Set<Path> inputs() {
    Set<Path> files = new HashSet<>();
    tree.root().all().forEach(call -> call.file().ifPresent(files::add));
    return files;
  }

  private void add(Call call) {
    Path file = call.file().get();
    if (copied.putIfAbsent(file, call) != null) {
      return;
    }
    while (!file.startsWith(common)) {
      Path parent = common.getParent();
      if (parent == null) {
        throw cannotCopy("its files are on several drives");
      }
      common = parent;
    }
    for (Call inner : call.calls()) {
      Optional<String> reason = reasonToLeave(inner);
      if (reason.isPresent()) {
        left.put(inner, reason.get());
      } else if (inner.kind != CallKind.PLAIN) {
        redirected.computeIfAbsent(file, any -> new ArrayList<>()).add(inner);
        add(inner);
      }
    }
  }

  private Optional<String> reasonToLeave(Call call) {
    for (Call same : byCaller.getOrDefault(call.xml, Collections.emptyList())) {
      Set<String> unsteady = tree.unsteadyVariablesOf(same);
      if (same.problem().isPresent()) {
        return same.problem();
      } else if (!unsteady.isEmpty() || !same.file().equals(call.file())) {
        Set<String> names = unsteady.isEmpty() ? tree.variablesOf(same) : unsteady;
        return Optional.of("runs another file if " + String.join(" or ", names) + " changes");
      }
    }
    if (call.calls().stream().anyMatch(OwnFolder::isInDoubt)) {
      return Optional.of("runs a file whose steps call one that may see either's folder");
    }
    return call.content()
        .filter(OwnFolder::isAskedFor)
        .map(any -> "runs a file in which a script asks for its folder");
  }

  /**
   * A variable that names a folder gives that of whichever file uses it, so each use is compared.
   */
  private void requireSameVariables(Call original, Call copy) {
    if (!original.file().isPresent() || !copy.file().isPresent()) {
      return;
    }
    Path file = original.file().get();
    Call first = original.file().equals(copy.file()) ? null : copied.get(file);
    Set<String> names = new TreeSet<>(original.variables());
    if (OwnFolder.isAskedFor(original.content().get())) {
      Locations.FOLDERS.stream()
          .filter(original.content().get().toString()::contains)
          .forEach(names::add);
    }
    for (String name : names) {
      String reference = "${" + name + "}";
      Call seenBy = first != null && Locations.FOLDERS.contains(name) ? first : copy;
      if (!seenBy.fill(reference).text.equals(original.fill(reference).text)
          || (name.equals(Locations.OWN_FOLDER) && getsJobsFolder(original, first == null))) {
        throw cannotCopy(name + " could name another folder in " + tree.relative(file));
      }
    }
    for (int i = 0; i < Math.min(original.calls().size(), copy.calls().size()); i++) {
      requireSameVariables(original.calls().get(i), copy.calls().get(i));
    }
  }

  /** Whether an old Kettle gives it a folder that is not its own, before the copy or in it. */
  private boolean getsJobsFolder(Call call, boolean isLeft) {
    return !habits.givesOwnFolder
        && call.kind == CallKind.TRANSFORMATION
        && (isLeft || !OwnFolder.isCallers(call, Locations.OWN_FOLDER));
  }

  private BadInputException cannotCopy(String cause) {
    return new BadInputException(
        tree.job().source()
            + ": would not do the same from another folder, since "
            + cause
            + "; run it as it is with FLOWOPT_MODE=auto");
  }

  /** The copy of the job itself. */
  public Path job() {
    return copyOf(tree.file());
  }

  private Path copyOf(Path original) {
    return folder.resolve(common.relativize(original));
  }

  /** The transformations that are copied, in the order of their first calls. */
  public List<Path> transformations() {
    List<Path> files = new ArrayList<>(copied.keySet());
    files.removeIf(file -> !tree.transformations().containsKey(file));
    return files;
  }

  /** The entries and steps that go on running what they did, with words that follow their name. */
  public Map<Call, String> left() {
    return Collections.unmodifiableMap(left);
  }

  /** The variables through which the original found files that the copy now has of its own. */
  public Set<String> bypassedVariables() {
    Set<String> names = new TreeSet<>();
    redirected
        .values()
        .forEach(calls -> calls.forEach(call -> names.addAll(tree.variablesOf(call))));
    return names;
  }

  /** The function gives the flow to run for each of the {@link #transformations}. */
  public void write(Function<Path, Flow> results, Writes writes) {
    Map<Path, byte[]> contents = contents(results, habits);
    for (Path original : copied.keySet()) {
      Path copy = copyOf(original);
      writes.createFolder(copy.resolveSibling(""));
      writes.write(copy, Objects.requireNonNull(contents.get(copy)), original);
    }
  }

  private Map<Path, byte[]> contents(Function<Path, Flow> results, FolderHabits kettle) {
    Map<Path, byte[]> contents = new HashMap<>();
    copied.forEach(
        (file, call) -> {
          if (call.job().isPresent()) {
            JobFile job = call.job().get();
            contents.put(copyOf(file), job.toBytes(moved(job.xml(), call, kettle)));
          } else {
            Flow flow = results.apply(file);
            contents.put(copyOf(file), flow.withXml(moved(flow.xml(), call, kettle)).toBytes());
          }
        });
    return contents;
  }

  private Element moved(Element xml, Call call, FolderHabits kettle) {
    Element result = OwnFolder.fixed(xml, call, kettle);
    for (Call inner : redirected.getOrDefault(call.file().get(), Collections.emptyList())) {
      String old = inner.xml.text("filename");
      // A path that leaves the common folder and comes back would not lead to the copy.
      boolean holds =
          OwnFolder.leadsTo(old, call.job().isPresent())
              && copyOf(call.file().get())
                  .resolveSibling(old.substring(old.indexOf('}') + 2).replace('\\', '/'))
                  .normalize()
                  .equals(copyOf(inner.file().get()));
      String name = holds ? old : KettleHome.url(copyOf(inner.file().get()));
      for (Element caller : result.all(xml.is("job") ? "entries/entry" : "step")) {
        if (caller.text("name").equals(inner.name)) {
          result = result.replace(caller, caller.with("filename", name));
        }
      }
    }
    return result;
  }
}
