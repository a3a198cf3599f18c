package flowopt.job;

import flowopt.ktr.Element;
import java.util.Arrays;

/**
 * Follows calls within a repository that is a folder of files. Each file there states its own place
 * in the repository, which tells where the repository starts.
 */
final class FileRepository {
  private FileRepository() {}

  /** The file that the call would run. Its text is empty if the caller is in no such repository. */
  static Text locate(Call call, Scope scope) {
    Call caller = call.caller().get();
    String own = scope.valueOf(Scope.OWN_FOLDER).text;
    String place =
        caller.content().get().text(caller.job().isPresent() ? "directory" : "info/directory");
    String tail = place.replace(" ", "%20").replaceFirst("/$", "");
    String folder = first(call.xml, "directory", "directory_path");
    String name = first(call.xml, "transname", "jobname", "trans_name", "job_name");
    if (name.isEmpty() || !own.endsWith(tail)) {
      return scope.fill("");
    }
    String root = folder.startsWith("/") ? own.substring(0, own.length() - tail.length()) : "";
    return scope.fill(root + folder + "/" + name + (call.kind.runsJob() ? ".kjb" : ".ktr"));
  }

  private static String first(Element xml, String... tags) {
    return Arrays.stream(tags)
        .map(xml::text)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }
}
