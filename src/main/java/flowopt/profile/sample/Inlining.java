package flowopt.profile.sample;

import flowopt.BadInputException;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.profile.Settings;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Puts the steps of a mapping's file in the place of the step that calls it. So they meet the same
 * guards as any step, and Kettle never loads that file. The result is for timing only.
 */
final class Inlining {
  private static final List<String> OWN_FOLDER =
      Arrays.asList(
          "Internal.Entry.Current.Directory", "Internal.Transformation.Filename.Directory");

  private final Flow outer;
  private final Step call;
  private final Flow inner;
  private final Variables variables;

  private Inlining(Flow outer, Step call, Flow inner, Variables variables) {
    this.outer = outer;
    this.call = call;
    this.inner = inner;
    this.variables = variables;
  }

  /** The start of the name of each step that comes from the call's file. */
  static String prefix(Step call) {
    return call.name() + " / ";
  }

  /** Empty unless the step calls a local file, with one stream in and at most one out. */
  static Optional<Flow> of(Flow outer, Step call, Variables variables) {
    try {
      return fileOf(outer, call, variables)
          .map(file -> new Inlining(outer, call, Flow.read(file), variables))
          .filter(Inlining::isPlain)
          .map(Inlining::build);
    } catch (BadInputException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static Optional<Path> fileOf(Flow outer, Step call, Variables variables) {
    Map<String, String> folder = new HashMap<>();
    OWN_FOLDER.forEach(name -> folder.put(name, folderOf(outer)));
    return variables
        .expecting(folder)
        .expected(call.xml().text("filename"))
        .filter(name -> !call.xml().text("specification_method").startsWith("rep"))
        .map(name -> Paths.get(name.replaceFirst("^file://", "")))
        .filter(file -> file.isAbsolute() && Files.isRegularFile(file));
  }

  private static String folderOf(Flow flow) {
    return String.valueOf(Paths.get(flow.source()).toAbsolutePath().normalize().getParent());
  }

  private boolean isPlain() {
    int exits = stepsOfType("MappingOutput").size();
    return stepsOfType("MappingInput").size() == 1
        && (exits == 1 || (exits == 0 && outer.outputs(call).isEmpty()))
        && call.xml().all("mappings/input/mapping").size() <= 1
        && call.xml().all("mappings/output/mapping").size() <= 1
        && !outer.inputs(call).isEmpty()
        && !call.isSpreadOut()
        && outer.steps().stream().noneMatch(step -> step.key().startsWith(Names.key(prefix(call))))
        && (!inner.namesOwnFolder() || folderOf(inner).equals(folderOf(outer)))
        && parameters().entrySet().stream().allMatch(this::leavesOuterAlone);
  }

  private List<Step> stepsOfType(String type) {
    return inner.steps().stream().filter(step -> step.is(type)).collect(Collectors.toList());
  }

  /** What the mapping's steps see beyond the variables of the outer flow. */
  private Map<String, String> parameters() {
    Map<String, String> values = new LinkedHashMap<>();
    for (Element parameter : inner.xml().all("info/parameters/parameter")) {
      if (!outerValue(parameter.text("name")).isPresent()) {
        values.put(parameter.text("name"), parameter.text("default_value"));
      }
    }
    for (Element given : call.xml().all("mappings/parameters/variablemapping")) {
      values.put(given.text("variable"), given.text("input"));
    }
    values.entrySet().removeIf(pair -> pair.getValue().equals("${" + pair.getKey() + "}"));
    return values;
  }

  private Optional<String> outerValue(String name) {
    return variables.expected("${" + name + "}");
  }

  /** All steps of one flow share their variables. */
  private boolean leavesOuterAlone(Map.Entry<String, String> parameter) {
    Optional<String> outside = outerValue(parameter.getKey());
    return !outside.isPresent() || outside.equals(variables.expected(parameter.getValue()));
  }

  private Flow build() {
    String entry = named(stepsOfType("MappingInput").get(0).name());
    List<Element> children = new ArrayList<>();
    for (Element child : outer.xml().children()) {
      boolean feeds =
          child.is("step")
              && outer.inputs(call).stream()
                  .anyMatch(hop -> hop.from().name().equals(child.text("name")));
      if (!child.is("step") || !child.text("name").equals(call.name())) {
        children.add(
            feeds ? Settings.withStepsRenamed(child, name -> toEntry(name, entry)) : child);
      }
    }
    Element xml = outer.xml().withChildren(children);
    for (Element hop : xml.all("order/hop")) {
      xml = xml.replace(hop, hop.with("to", toEntry(hop.text("to"), entry)));
    }
    for (Element handler : xml.all("step_error_handling/error")) {
      xml =
          xml.replace(
              handler, handler.with("target_step", toEntry(handler.text("target_step"), entry)));
    }
    return outer.withXml(withInner(xml));
  }

  private String toEntry(String name, String entry) {
    return name.equalsIgnoreCase(call.name()) ? entry : name;
  }

  private Element withInner(Element outerXml) {
    Element xml = outerXml;
    for (Step step : inner.steps()) {
      xml = xml.add(inlined(step));
    }
    for (Hop hop : inner.hops()) {
      Element moved =
          Element.of("hop")
              .with("from", named(hop.from().name()))
              .with("to", named(hop.to().name()));
      xml = xml.update("order", all -> all.add(moved.with("enabled", "Y")));
    }
    for (Element handler : inner.errorHandlers()) {
      Element moved =
          handler
              .copy()
              .with("source_step", named(handler.text("source_step")))
              .with("target_step", named(handler.text("target_step")));
      xml = xml.update("step_error_handling", all -> all.add(moved));
    }
    for (Element connection : inner.xml().all("connection")) {
      String name = connectionName(connection.text("name"));
      xml =
          connectionOf(outer, name).isPresent()
              ? xml
              : xml.add(connection.copy().with("name", name));
    }
    for (Map.Entry<String, String> pair : parameters().entrySet()) {
      Element parameter =
          Element.of("parameter")
              .with("name", pair.getKey())
              .with("default_value", pair.getValue());
      xml =
          outerValue(pair.getKey()).isPresent()
              ? xml
              : xml.update("info/parameters", all -> all.add(parameter));
    }
    return xml;
  }

  /** The step that hands the rows back takes the call's name, by which later steps know it. */
  private String named(String step) {
    boolean handsBack = inner.find(step).filter(found -> found.is("MappingOutput")).isPresent();
    return handsBack ? call.name() : inner.find(step).isPresent() ? prefix(call) + step : step;
  }

  private Element inlined(Step step) {
    List<Element> inputs = call.xml().all("mappings/input/mapping/connector");
    if (step.is("MappingInput")) {
      return renaming(step, renames(inputs, "parent", "child"), step.distributes());
    }
    if (step.is("MappingOutput")) {
      Map<String, String> renames = new LinkedHashMap<>();
      if (call.xml().flag("mappings/input/mapping/rename_on_output")) {
        renames.putAll(renames(inputs, "child", "parent"));
      }
      renames.putAll(
          renames(call.xml().all("mappings/output/mapping/connector"), "parent", "child"));
      return renaming(step, renames, call.distributes());
    }
    Element xml =
        Settings.withStepsRenamed(step.xml().copy(), this::named).with("name", named(step.name()));
    String connection = xml.text("connection");
    return connection.isEmpty() ? xml : xml.with("connection", connectionName(connection));
  }

  /** It keeps its name if it can, since a shared connection of that name would replace it. */
  private String connectionName(String name) {
    Optional<String> own = connectionOf(inner, name);
    Optional<String> other = connectionOf(outer, name);
    return own.isPresent() && other.isPresent() && !own.equals(other) ? prefix(call) + name : name;
  }

  private static Optional<String> connectionOf(Flow flow, String name) {
    return flow.xml().all("connection").stream()
        .filter(connection -> connection.text("name").equalsIgnoreCase(name))
        .map(connection -> connection.toString().replaceAll(">\\s+<", "><").trim())
        .findFirst();
  }

  private static Map<String, String> renames(List<Element> connectors, String from, String to) {
    Map<String, String> renames = new LinkedHashMap<>();
    connectors.forEach(connector -> renames.put(connector.text(from), connector.text(to)));
    return renames;
  }

  private Element renaming(Step port, Map<String, String> renames, boolean distributes) {
    List<Element> changes = new ArrayList<>();
    renames.forEach(
        (from, to) ->
            changes.add(
                Element.of("meta")
                    .with("name", from)
                    .with("rename", to)
                    .with("length", "-2")
                    .with("precision", "-2")));
    Step step =
        changes.isEmpty()
            ? Step.create(named(port.name()), "Dummy")
            : Step.create(named(port.name()), "SelectValues", Element.of("fields", changes));
    return step.distributing(distributes).xml();
  }
}
