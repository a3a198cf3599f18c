package flowopt.job;

import flowopt.UserFiles;
import flowopt.job.Text.Origin;
import flowopt.ktr.JobFile;
import flowopt.profile.store.KettleHome;
import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A job with every job and transformation that it calls, as far as its files tell. Runs nothing.
 */
public final class JobTree {
  public static final int MAX_CALLS = 10_000;
  static final int MAX_DEPTH = 50;

  private final Call root;
  private final Set<String> changing;
  private final Map<String, String> given;
  private final Map<String, String> properties;

  private JobTree(
      JobFile job,
      Map<String, String> given,
      Map<String, String> properties,
      Function<Path, byte[]> files) {
    TreeReader reader = new TreeReader(files);
    root =
        reader.read(Paths.get(job.source()).toAbsolutePath().normalize(), job, given, properties);
    changing = reader.changing;
    this.given = given;
    this.properties = properties;
  }

  /** The given values are the user's. The properties are those that every run starts with. */
  public static JobTree of(JobFile job, Map<String, String> given, Map<String, String> properties) {
    return new JobTree(job, given, properties, UserFiles::read);
  }

  /** As a run would be that is given no parameter. */
  public JobTree withDefaults() {
    return given.isEmpty() ? this : of(job(), Collections.emptyMap(), properties);
  }

  /** That of another job with the same variables, as if these files had been written. */
  public JobTree forOther(Path job, Map<Path, byte[]> written) {
    Function<Path, byte[]> files =
        file -> written.containsKey(file) ? written.get(file) : UserFiles.read(file);
    return new JobTree(JobFile.parse(job.toString(), files.apply(job)), given, properties, files);
  }

  public Call root() {
    return root;
  }

  public JobFile job() {
    return root.job().get();
  }

  public Path file() {
    return root.file().get();
  }

  /** For people: its name, or else its file's. */
  public String name() {
    return root.name.isEmpty() ? String.valueOf(file().getFileName()) : root.name;
  }

  /** Where its runs are recorded on this machine. */
  public Path store() {
    Text set = root.fill("${" + KettleHome.STORE + "}");
    return KettleHome.store(
        set.isKnown()
            ? Collections.singletonMap(KettleHome.STORE, set.text)
            : Collections.emptyMap());
  }

  /** The file as seen from the job's folder. */
  public String relative(Path other) {
    Path folder = file().resolveSibling("");
    Path path =
        Objects.equals(other.getRoot(), folder.getRoot()) ? folder.relativize(other) : other;
    return path.toString().replace(File.separatorChar, '/');
  }

  /** The calls of each transformation, in the order of their first calls. */
  public Map<Path, List<Call>> transformations() {
    Map<Path, List<Call>> byFile = new LinkedHashMap<>();
    for (Call call : root.all()) {
      if (call.flow != null) {
        byFile.computeIfAbsent(call.file().get(), file -> new ArrayList<>()).add(call);
      }
    }
    return byFile;
  }

  /** Each variable to which nothing gives a value, with the files that use it. */
  public Map<String, Set<String>> missingVariables() {
    Map<String, Set<String>> missing = new TreeMap<>();
    for (Call call : root.all()) {
      for (String name : missingVariables(call)) {
        missing.computeIfAbsent(name, any -> new TreeSet<>()).add(relative(call.file().get()));
      }
    }
    return missing;
  }

  private Set<String> missingVariables(Call call) {
    Set<String> names = unknownVariables(call);
    names.removeIf(
        name -> changing.contains(name) || call.fill("${" + name + "}").origin == Origin.RUN_TIME);
    return names;
  }

  /** Those that the file uses, and that are missing or get their value only in a run. */
  public Set<String> unknownVariables(Call call) {
    Set<String> names = new TreeSet<>();
    call.variables().forEach(name -> names.addAll(call.fill("${" + name + "}").unknown));
    // Java and Kettle set these.
    names.removeIf(name -> name.startsWith("Internal.") || System.getProperty(name) != null);
    return names;
  }

  /** The values with which the call runs its transformation, as far as they are known. */
  public Map<String, String> values(Call call) {
    Set<String> names = new TreeSet<>(call.variables());
    names.addAll(Objects.requireNonNull(call.scope).parameters());
    names.add(KettleHome.STORE);
    names.removeAll(Arrays.asList(Scope.OWN_FOLDER, Scope.FLOW_FOLDER));
    Map<String, String> values = new TreeMap<>();
    for (String name : names) {
      Text value = call.fill("${" + name + "}");
      if (value.isKnown()) {
        values.put(name, value.text);
      }
    }
    return values;
  }

  /** Whether all these calls get one value for the variable, which the user gave. */
  public boolean isGiven(List<Call> calls, String name) {
    Set<String> texts = new HashSet<>();
    for (Call call : calls) {
      Text value = call.fill("${" + name + "}");
      if (value.origin != Origin.GIVEN || !isSteady(value)) {
        return false;
      }
      texts.add(value.text);
    }
    return texts.size() == 1;
  }

  /** The variables in the name of the call's file that another run could give other values. */
  public Set<String> unsteadyVariablesOf(Call call) {
    Text location = call.location;
    return location == null || isSteady(location) ? Collections.emptySet() : variablesOf(call);
  }

  /** The variables in the name of the call's file, without Kettle's own. */
  public Set<String> variablesOf(Call call) {
    Set<String> names = new TreeSet<>();
    if (call.location != null) {
      names.addAll(call.location.variables);
    }
    names.removeAll(Locations.FOLDERS);
    return names;
  }

  private boolean isSteady(Text text) {
    return text.isKnown()
        && text.origin.compareTo(Origin.SETTINGS) <= 0
        && Collections.disjoint(text.variables, changing);
  }
}
