package flowopt.analysis;

import flowopt.BadInputException;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Marks in the steps' attribute maps. Kettle does not follow a renamed step into attribute values,
 * so "A before B" names a label that B carries.
 */
public final class StoredMarks {
  /** The name of the attribute group. */
  public static final String GROUP = "flowopt";

  private static final String VERSION = "1";
  private static final Set<String> OWN_KEYS =
      new HashSet<>(Arrays.asList("version", "label", "before", "pin"));

  private StoredMarks() {}

  public static Marks read(Flow flow) {
    Map<Step, Map<String, String>> stored = new LinkedHashMap<>();
    Map<String, List<Step>> labelled = new HashMap<>();
    for (Step step : flow.steps()) {
      Map<String, String> attributes = attributesOf(step);
      if (!attributes.isEmpty()) {
        stored.put(step, attributes);
        labelled
            .computeIfAbsent(attributes.getOrDefault("label", ""), l -> new ArrayList<>())
            .add(step);
      }
    }
    Marks marks = Marks.NONE;
    for (Map.Entry<Step, Map<String, String>> entry : stored.entrySet()) {
      Step step = entry.getKey();
      marks = marks.plus(own(flow, step, entry.getValue()));
      // A label that no step carries any more belonged to a step that was deleted.
      for (String label : Assertion.split(entry.getValue().getOrDefault("before", ""))) {
        for (Step later : labelled.getOrDefault(label, new ArrayList<>())) {
          marks = marks.before(step.name(), later.name());
        }
      }
    }
    return marks;
  }

  private static Marks own(Flow flow, Step step, Map<String, String> attributes) {
    String where = flow.source() + ": step " + step;
    if (!VERSION.equals(attributes.getOrDefault("version", VERSION))) {
      throw new BadInputException(where + " has marks of a newer format; upgrade flowopt");
    }
    Marks marks =
        isOn(attributes.getOrDefault("pin", "")) ? Marks.NONE.pin(step.name()) : Marks.NONE;
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      Optional<AssertedFact> fact = AssertedFact.withId(attribute.getKey());
      if (!fact.isPresent() && !OWN_KEYS.contains(attribute.getKey())) {
        throw new BadInputException(
            where + " has the unknown mark '" + attribute.getKey() + "'; mend or remove it");
      }
      if (fact.isPresent() && (fact.get().takesFields() || isOn(attribute.getValue()))) {
        String fields = fact.get().takesFields() ? attribute.getValue() : "";
        marks = marks.assume(new Assertion(step.name(), fact.get(), Assertion.split(fields)));
      }
    }
    return marks;
  }

  private static boolean isOn(String value) {
    return value.equalsIgnoreCase("Y");
  }

  /** The flow with exactly these marks stored in it. */
  public static Flow write(Flow flow, Marks marks) {
    Map<String, String> labels = labels(flow, marks);
    FlowEditor editor = flow.edit();
    for (Step step : flow.steps()) {
      Map<String, String> attributes = new TreeMap<>();
      Set<String> later = new TreeSet<>();
      marks.successors(step.name()).stream()
          .filter(labels::containsKey)
          .forEach(key -> later.add(labels.get(key)));
      if (!later.isEmpty()) {
        attributes.put("before", String.join(",", later));
      }
      if (labels.containsKey(step.key())) {
        attributes.put("label", labels.get(step.key()));
      }
      if (marks.isPinned(step.name())) {
        attributes.put("pin", "Y");
      }
      for (Assertion assertion : marks.about(step.name())) {
        // Kettle drops an attribute with an empty value, so an empty list is a lone comma.
        String fields = assertion.fields().isEmpty() ? "," : String.join(",", assertion.fields());
        attributes.put(assertion.fact().id(), assertion.fact().takesFields() ? fields : "Y");
      }
      if (!attributes.isEmpty()) {
        attributes.put("version", VERSION);
      }
      if (!attributes.equals(attributesOf(step))) {
        editor.put(new Step(withGroup(step.xml(), attributes)));
      }
    }
    return editor.build();
  }

  /** A step that is made from another, with the other's stored marks. */
  public static Step copy(Step origin, Step heir) {
    return new Step(withGroup(heir.xml(), attributesOf(origin)));
  }

  /** A label for each step that follows another, keeping the one it has unless that is shared. */
  private static Map<String, String> labels(Flow flow, Marks marks) {
    Set<String> followers = new HashSet<>();
    Set<String> inFile = new HashSet<>();
    for (Step step : flow.steps()) {
      followers.addAll(marks.successors(step.name()));
      inFile.add(attributesOf(step).getOrDefault("label", ""));
    }
    Map<String, String> labels = new HashMap<>();
    for (Step step : flow.steps()) {
      if (followers.contains(step.key())) {
        String label = attributesOf(step).getOrDefault("label", "");
        for (int n = 1; label.isEmpty() || labels.containsValue(label); n++) {
          label = inFile.contains("s" + n) ? "" : "s" + n;
        }
        labels.put(step.key(), label);
      }
    }
    return labels;
  }

  private static Element withGroup(Element step, Map<String, String> attributes) {
    Optional<Element> old = group(step);
    Element bare = old.isPresent() ? step.remove(old.get()) : step;
    if (attributes.isEmpty()) {
      return bare;
    }
    List<Element> children = new ArrayList<>();
    children.add(Element.leaf("name", GROUP));
    attributes.forEach(
        (key, value) ->
            children.add(Element.of("attribute").with("key", key).with("value", value)));
    return bare.update("attributes", all -> all.add(Element.of("group", children)));
  }

  private static Optional<Element> group(Element step) {
    return step.all("attributes/group").stream()
        .filter(group -> group.text("name").equals(GROUP))
        .reduce((first, last) -> last);
  }

  /** The step's flowopt attributes, as Kettle would load them. */
  public static Map<String, String> attributesOf(Step step) {
    Map<String, String> attributes = new TreeMap<>();
    for (Element attribute : group(step.xml()).orElse(Element.of("group")).all("attribute")) {
      if (!attribute.text("value").isEmpty()) {
        attributes.put(attribute.text("key").trim(), attribute.text("value").trim());
      }
    }
    return attributes;
  }
}
