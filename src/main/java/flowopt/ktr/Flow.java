package flowopt.ktr;

import flowopt.BadInputException;
import flowopt.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An immutable transformation as Kettle would load it: of two steps with one name the last counts,
 * and hops that are disabled or name no step are left out. They all stay in the file.
 */
public final class Flow {
  public static final int MAX_STEPS = 5_000;

  private final XmlDocument document;
  private final Element root;
  private final Map<String, Step> byKey = new LinkedHashMap<>();
  private final List<Step> steps;
  private final List<Element> errorHandlers;
  private final List<Hop> hops = new ArrayList<>();
  private final Map<String, List<Hop>> inputs = new HashMap<>();
  private final Map<String, List<Hop>> outputs = new HashMap<>();

  public static Flow read(Path file) {
    return parse(file.toString(), UserFiles.read(file));
  }

  /** The name stands for the file in messages. */
  public static Flow parse(String name, byte[] content) {
    XmlDocument document = XmlDocument.parse(name, content);
    Element root = document.root();
    if (root.is("job")) {
      throw new BadInputException(name + ": is a job; name one of its transformations (.ktr)");
    }
    if (!root.is("transformation")) {
      throw new BadInputException(name + ": is not a transformation; name a .ktr saved by Spoon");
    }
    if (root.all("step").size() > MAX_STEPS) {
      throw new BadInputException(
          name + ": is past the limit of " + MAX_STEPS + " steps; split it");
    }
    return new Flow(document, root, Collections.emptyList());
  }

  /** Known steps are reused, so that what was worked out about them stays valid. */
  private Flow(XmlDocument document, Element root, List<Step> known) {
    this.document = document;
    this.root = root;
    errorHandlers = root.all("step_error_handling/error");
    errorHandlers.removeIf(handler -> !handler.text("is_enabled").equals("Y"));
    IdentityHashMap<Element, Step> reusable = new IdentityHashMap<>(known.size());
    for (Step step : known) {
      reusable.put(step.xml(), step);
    }
    for (Element xml : root.all("step")) {
      Step step = reusable.computeIfAbsent(xml, Step::new);
      byKey.put(step.key(), step);
    }
    steps = Collections.unmodifiableList(new ArrayList<>(byKey.values()));
    for (Element xml : root.all("order/hop")) {
      Step from = byKey.get(Names.key(xml.text("from")));
      Step to = byKey.get(Names.key(xml.text("to")));
      if (from != null && to != null && xml.flagOrOn("enabled")) {
        Hop hop = new Hop(from, to, xml);
        hops.add(hop);
        outputs.computeIfAbsent(from.key(), k -> new ArrayList<>(1)).add(hop);
        inputs.computeIfAbsent(to.key(), k -> new ArrayList<>(1)).add(hop);
      }
    }
  }

  /** The file, as messages name it. */
  public String source() {
    return document.name();
  }

  public Element xml() {
    return root;
  }

  public List<Step> steps() {
    return steps;
  }

  public Optional<Step> find(String name) {
    return Optional.ofNullable(byKey.get(Names.key(name)));
  }

  /** The step that a user named. */
  public Step step(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new BadInputException(
                    source()
                        + ": has no step "
                        + Names.quote(name)
                        + "; 'flowopt explain' lists its steps"));
  }

  /** Kettle's type of the step's connection, or the URL of a generic one. Empty if unknown. */
  public String databaseOf(Step step) {
    String type = connectionOf(step).text("type");
    String url = connectionOption(step, "CUSTOM_URL");
    return type.equalsIgnoreCase("GENERIC") && !url.isEmpty() ? url : type;
  }

  /** The "SQL after connecting" of the step's connection. */
  public String connectSqlOf(Step step) {
    return connectionOption(step, "SQL_CONNECT");
  }

  /** Of two connections with one name, Kettle keeps the later. */
  private Element connectionOf(Step step) {
    Element found = Element.of("connection");
    for (Element connection : xml().all("connection")) {
      if (connection.text("name").equalsIgnoreCase(step.xml().text("connection"))) {
        found = connection;
      }
    }
    return found;
  }

  private String connectionOption(Step step, String code) {
    String value = "";
    for (Element option : connectionOf(step).all("attributes/attribute")) {
      if (option.text("code").equals(code)) {
        value = option.text("attribute");
      }
    }
    return value;
  }

  /** Whether the steps share their connections, and commit once at the end. */
  public boolean isTransactional() {
    return xml().flag("info/unique_connections");
  }

  /** In file order, which is the order in which a step deals its rows. */
  public List<Hop> hops() {
    return Collections.unmodifiableList(hops);
  }

  public List<Hop> inputs(Step step) {
    return inputs.getOrDefault(step.key(), Collections.emptyList());
  }

  public List<Hop> outputs(Step step) {
    return outputs.getOrDefault(step.key(), Collections.emptyList());
  }

  /**
   * The steps that Kettle starts: those on an enabled hop, and those on the canvas that have no hop
   * at all. A step with only disabled hops does not run.
   */
  public Set<Step> started() {
    Set<String> onHop = new HashSet<>();
    for (Element hop : root.all("order/hop")) {
      onHop.add(Names.key(hop.text("from")));
      onHop.add(Names.key(hop.text("to")));
    }
    Set<Step> started = new HashSet<>(steps);
    started.removeIf(
        step ->
            inputs(step).isEmpty()
                && outputs(step).isEmpty()
                && (onHop.contains(step.key()) || !step.xml().flag("GUI/draw")));
    return started;
  }

  /** The enabled error handling entries, each with a source_step and a target_step. */
  public List<Element> errorHandlers() {
    return Collections.unmodifiableList(errorHandlers);
  }

  /** Whether a copy in another folder would read or write other files. */
  public boolean namesOwnFolder() {
    return root.toString().matches("(?s).*Internal\\.[\\w.]+Directory.*");
  }

  public FlowEditor edit() {
    return new FlowEditor(this);
  }

  /** The flow that a changed copy of {@link #xml} describes. */
  public Flow withXml(Element changed) {
    return with(changed, steps);
  }

  Flow with(Element changed, List<Step> known) {
    return new Flow(document, changed, known);
  }

  /** The file's bytes, in its own encoding, patched only where this flow differs from it. */
  public byte[] toBytes() {
    return document.print(root);
  }
}
