package flowopt.job.copy;

import flowopt.job.Call;
import flowopt.job.CallKind;
import flowopt.job.Locations;
import flowopt.ktr.Element;
import flowopt.ktr.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a file says about its own folder, which a copy elsewhere must go on meaning. */
final class OwnFolder {
  private OwnFolder() {}

  /** The file with each of Kettle's folder variables replaced by what it is for this call. */
  static Element fixed(Element xml, Call call, FolderHabits kettle) {
    if (xml.children().isEmpty()) {
      return xml.withText(
          Variables.replace(
              xml.text(),
              name ->
                  Optional.of(name)
                      .filter(Locations.FOLDERS::contains)
                      .map(folder -> kettle.spell(call.fill("${" + folder + "}").text))));
    }
    List<Element> children = new ArrayList<>();
    xml.children()
        .forEach(child -> children.add(isProse(child) ? child : fixed(child, call, kettle)));
    return children.equals(xml.children()) ? xml : xml.withChildren(children);
  }

  /** Whether it names such a variable in a way that cannot be replaced, as a script does. */
  static boolean isAskedFor(Element xml) {
    String rest = Variables.replace(xml.text(), name -> Optional.of(""));
    return !isProse(xml)
        && (Locations.FOLDERS.stream().anyMatch(rest::contains)
            || xml.children().stream().anyMatch(OwnFolder::isAskedFor));
  }

  /**
   * Whether a step runs a file that uses a folder variable of uncertain value. An executor hands
   * its own folders down, and a mapping only some.
   */
  static boolean isInDoubt(Call call) {
    return !call.kind.isEntry() && hasDoubt(call, false);
  }

  private static boolean hasDoubt(Call call, boolean above) {
    Element xml = call.content().orElse(Element.of("none"));
    boolean elsewhere =
        call.file().isPresent() && (above || !isCallers(call, Locations.OWN_FOLDER));
    return Locations.FOLDERS.stream()
            .anyMatch(name -> isUsed(name, xml) && (elsewhere || !isCallers(call, name)))
        || call.calls().stream()
            .anyMatch(inner -> !inner.kind.isEntry() && hasDoubt(inner, elsewhere));
  }

  /** Whether the variable names the folder of the calling file. */
  static boolean isCallers(Call call, String name) {
    String folder = call.caller().get().fill("${" + Locations.OWN_FOLDER + "}").text;
    return call.fill("${" + name + "}").text.equals(folder);
  }

  /** Kettle finds a called file from the folder of the one that names it, whatever else it does. */
  private static boolean isUsed(String name, Element xml) {
    boolean calls = CallKind.of(xml.text("type")) != CallKind.PLAIN;
    return xml.text().contains(name)
        || xml.children().stream()
            .anyMatch(
                child ->
                    !isProse(child) && !(calls && child.is("filename")) && isUsed(name, child));
  }

  /** Whether the name is a path from the calling file's folder, with no other variable. */
  static boolean leadsTo(String name, boolean inJob) {
    String own = inJob ? "Job.Filename" : "Transformation.Filename";
    return name.matches("\\$\\{Internal\\.(Entry\\.Current|" + own + ")\\.Directory}[/\\\\][^$%]*");
  }

  private static boolean isProse(Element xml) {
    return xml.is("notepads") || xml.is("description") || xml.is("extended_description");
  }
}
