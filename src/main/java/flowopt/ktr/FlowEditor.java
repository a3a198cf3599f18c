package flowopt.ktr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects edits to a flow and applies them at once. It does not touch names inside settings. */
public final class FlowEditor {
  private final Flow flow;
  private final Map<String, Step> changed = new HashMap<>();
  private final Map<String, Step> added = new LinkedHashMap<>();
  private final Set<String> removed = new HashSet<>();
  private final IdentityHashMap<Element, Element> edited = new IdentityHashMap<>();
  private final List<Element> newHops = new ArrayList<>();

  FlowEditor(Flow flow) {
    this.flow = flow;
  }

  /** The named step with the edits so far. */
  public Step step(String name) {
    String key = Names.key(name);
    Step step = added.getOrDefault(key, changed.get(key));
    return step == null ? flow.step(name) : step;
  }

  /** Replaces the step with the same name, or adds this one. */
  public FlowEditor put(Step step) {
    removed.remove(step.key());
    (flow.find(step.name()).isPresent() ? changed : added).put(step.key(), step);
    return this;
  }

  /** Removes the step and those of its hops, disabled ones too, that were not reconnected. */
  public FlowEditor remove(Step step) {
    added.remove(step.key());
    removed.add(step.key());
    return this;
  }

  /** The wanted name if no step has it, else that name with the lowest free number. */
  public String freeName(String wanted) {
    String name = wanted;
    for (int n = 2; flow.find(name).isPresent() || added.containsKey(Names.key(name)); n++) {
      name = wanted + " " + n;
    }
    return name;
  }

  public FlowEditor connect(String from, String to) {
    newHops.add(Element.of("hop").with("from", from).with("to", to).with("enabled", "Y"));
    return this;
  }

  public FlowEditor disconnect(Hop hop) {
    edited.put(hop.xml, hop.xml.removed());
    return this;
  }

  /** Changes where a hop starts, and keeps its place among the hops. */
  public FlowEditor setFrom(Hop hop, String from) {
    return set(hop.xml, "from", from);
  }

  /** Changes where a hop ends, and keeps its place among the hops. */
  public FlowEditor setTo(Hop hop, String to) {
    for (Element handler : flow.errorHandlers()) {
      if (handler.text("source_step").equalsIgnoreCase(hop.from().name())
          && handler.text("target_step").equalsIgnoreCase(hop.to().name())) {
        set(handler, "target_step", to);
      }
    }
    return set(hop.xml, "to", to);
  }

  private FlowEditor set(Element xml, String tag, String stepName) {
    Element current = edited.getOrDefault(xml, xml);
    if (!current.text(tag).equalsIgnoreCase(stepName)) {
      edited.put(xml, current.with(tag, stepName));
    }
    return this;
  }

  /** Takes over another editor's edits to other steps and hops of the same flow. */
  public FlowEditor addAll(FlowEditor other) {
    changed.putAll(other.changed);
    added.putAll(other.added);
    removed.addAll(other.removed);
    edited.putAll(other.edited);
    newHops.addAll(other.newHops);
    return this;
  }

  public Flow build() {
    List<Step> known = new ArrayList<>(flow.steps());
    known.addAll(changed.values());
    for (Step step : changed.values()) {
      Element old = flow.step(step.name()).xml();
      edited.put(old, step.xml());
    }
    List<Element> children = new ArrayList<>();
    int afterSteps = flow.xml().children().size();
    for (Element child : flow.xml().children()) {
      boolean gone = child.is("step") && isRemoved(child, "name");
      children.add(gone ? child.removed() : edited.getOrDefault(child, child));
      afterSteps = child.is("step") ? children.size() : afterSteps;
    }
    for (Step step : added.values()) {
      children.add(afterSteps++, step.xml().copy());
    }
    Element root = flow.xml().withChildren(children);
    if (!newHops.isEmpty() || root.find("order").isPresent()) {
      root = root.update("order", this::editHops);
    }
    for (Element handler : flow.errorHandlers()) {
      Element replacement = edited.get(handler);
      if (replacement != null) {
        root = root.update("step_error_handling", all -> all.replace(handler, replacement));
      }
    }
    return flow.with(root, known);
  }

  private Element editHops(Element order) {
    List<Element> hops = new ArrayList<>();
    for (Element old : order.children()) {
      Element hop = edited.getOrDefault(old, old);
      hops.add(isRemoved(hop, "from") || isRemoved(hop, "to") ? old.removed() : hop);
    }
    hops.addAll(newHops);
    return hops.equals(order.children()) ? order : order.withChildren(hops);
  }

  private boolean isRemoved(Element xml, String tag) {
    return !removed.isEmpty() && removed.contains(Names.key(xml.text(tag)));
  }
}
