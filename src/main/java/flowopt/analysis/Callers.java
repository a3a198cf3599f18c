package flowopt.analysis;

import flowopt.BadInputException;
import flowopt.LocalPaths;
import flowopt.UserFiles;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Finds the steps of a transformation that others name, as Metadata injection and Single threader
 * do. It looks in the file's folder and in the one above.
 */
final class Callers {
  private static final List<String> TYPES = Arrays.asList("MetaInject", "SingleThreader");
  private static final List<String> STEP_TAGS =
      Arrays.asList("source_step", "stream_target_step", "inject_step", "retrieve_step");

  /** A scan asks once for each of a folder's files. */
  private static final Map<Path, Folder> FOLDERS = new ConcurrentHashMap<>();

  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(2);

  private Callers() {}

  /** By step key, the name of a file that names the step. */
  static Map<String, String> stepsNamedIn(Path file) {
    Map<String, String> named = new HashMap<>();
    Path own = file.toAbsolutePath().normalize();
    Path folder = own.getParent();
    for (int level = 0; level < 2 && folder != null; level++, folder = folder.getParent()) {
      for (Map.Entry<Element, String> call : callsIn(folder).entrySet()) {
        if (mayRun(call.getKey(), String.valueOf(own.getFileName()))) {
          stepsOf(call.getKey()).forEach(step -> named.put(Names.key(step), call.getValue()));
        }
      }
    }
    return named;
  }

  /** A name that a variable gives may be any file's, and so may one that the locale garbles. */
  private static boolean mayRun(Element call, String fileName) {
    String path = call.text(call.text("filename").isEmpty() ? "trans_name" : "filename");
    String last = path.replaceFirst("(?s).*[/\\\\]", "");
    return !Variables.namedIn(last).isEmpty()
        || fileName.indexOf('\uFFFD') >= 0
        || stem(last).equals(stem(fileName));
  }

  private static String stem(String fileName) {
    return Names.key(fileName).replaceFirst("(\\.optimized)?\\.ktr$", "");
  }

  private static List<String> stepsOf(Element call) {
    List<String> names = new ArrayList<>();
    STEP_TAGS.forEach(tag -> names.add(call.text(tag)));
    call.all("mappings/mapping").forEach(entry -> names.add(entry.text("target_step_name")));
    names.removeIf(String::isEmpty);
    return names;
  }

  private static Map<Element, String> callsIn(Path folder) {
    return FOLDERS.compute(
            folder,
            (path, known) ->
                known != null && System.nanoTime() - known.readAt < FRESH_NANOS
                    ? known
                    : new Folder(path))
        .calls;
  }

  private static final class Folder {
    final Map<Element, String> calls = new LinkedHashMap<>();
    final long readAt;

    Folder(Path path) {
      for (Path file : LocalPaths.list(path)) {
        for (Element step : stepsIn(file)) {
          if (TYPES.stream().anyMatch(step.text("type")::equalsIgnoreCase)) {
            calls.put(step, String.valueOf(file.getFileName()));
          }
        }
      }
      readAt = System.nanoTime();
    }

    /** A file that cannot be read or parsed runs nothing. */
    private static List<Element> stepsIn(Path file) {
      String name = String.valueOf(file.getFileName());
      try {
        return Names.key(name).endsWith(".ktr")
            ? Element.parse(name, UserFiles.read(file)).all("step")
            : Collections.emptyList();
      } catch (BadInputException e) {
        return Collections.emptyList();
      }
    }
  }
}
