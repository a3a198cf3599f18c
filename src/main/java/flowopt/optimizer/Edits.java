package flowopt.optimizer;

import flowopt.analysis.StoredMarks;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The difference between two flows as edits, for an editor that holds the first. Each edit is the
 * smallest that will do, so a step whose settings stay the same is never loaded again.
 */
public final class Edits {
  /** What the edits are made to. Steps are removed and added before anything names them. */
  public interface Target {
    void removeStep(String name);

    void addStep(Step step);

    /** Replaces all of the step with this name, its place and its marks too. */
    void replaceStep(Step step);

    void moveStep(String name, int x, int y);

    /** Replaces the step's attribute group {@link StoredMarks#GROUP}. An empty map removes it. */
    void setMarks(String name, Map<String, String> attributes);

    void setErrorTarget(String source, String target);

    /** Replaces all hop elements, disabled ones too. Their order decides how rows are dealt. */
    void setHops(List<Element> hops);

    /** Something else differs, in or from the part of the file with this tag. */
    void changeOther(String tag);
  }

  private static final String HANDLERS = "step_error_handling/error";

  private final List<Consumer<Target>> edits = new ArrayList<>();

  private Edits() {}

  public static Edits between(Flow from, Flow to) {
    Edits all = new Edits();
    for (Step step : from.steps()) {
      if (!to.find(step.name()).isPresent()) {
        all.edits.add(target -> target.removeStep(step.name()));
      }
    }
    for (Step step : to.steps()) {
      if (!from.find(step.name()).isPresent()) {
        all.edits.add(target -> target.addStep(step));
      }
    }
    to.steps().forEach(step -> from.find(step.name()).ifPresent(old -> all.compare(old, step)));
    all.compareHandlers(from.xml().all(HANDLERS), to.xml().all(HANDLERS));
    List<Element> hops = to.xml().all("order/hop");
    if (!print(from.xml().all("order/hop")).equals(print(hops))) {
      all.edits.add(target -> target.setHops(hops));
    }
    all.compareRest(from.xml(), to.xml());
    return all;
  }

  public boolean isEmpty() {
    return edits.isEmpty();
  }

  public void applyTo(Target target) {
    edits.forEach(edit -> edit.accept(target));
  }

  private void compare(Step old, Step step) {
    if (old.equals(step)) {
      return;
    }
    if (!print(without(old.xml(), "GUI", "attributes"))
        .equals(print(without(step.xml(), "GUI", "attributes")))) {
      edits.add(target -> target.replaceStep(step));
      return;
    }
    Map<String, String> marks = StoredMarks.attributesOf(step);
    if (!StoredMarks.attributesOf(old).equals(marks)) {
      edits.add(target -> target.setMarks(step.name(), marks));
    }
    if (old.x() != step.x() || old.y() != step.y()) {
      edits.add(target -> target.moveStep(step.name(), step.x(), step.y()));
    }
  }

  private void compareHandlers(List<Element> olds, List<Element> handlers) {
    for (int i = 0; i < Math.max(olds.size(), handlers.size()); i++) {
      if (olds.size() != handlers.size()
          || !print(without(olds.get(i), "target_step"))
              .equals(print(without(handlers.get(i), "target_step")))) {
        edits.add(target -> target.changeOther("step_error_handling"));
        return;
      }
      String source = handlers.get(i).text("source_step");
      String receiver = handlers.get(i).text("target_step");
      if (!Names.key(olds.get(i).text("target_step")).equals(Names.key(receiver))) {
        edits.add(target -> target.setErrorTarget(source, receiver));
      }
    }
  }

  private void compareRest(Element from, Element to) {
    List<Element> olds = without(from, "step", "order", "step_error_handling");
    List<Element> parts = without(to, "step", "order", "step_error_handling");
    List<Element> longer = olds.size() > parts.size() ? olds : parts;
    for (int i = 0; i < longer.size(); i++) {
      if (!Objects.equals(printed(olds, i), printed(parts, i))) {
        String tag = longer.get(i).tag();
        edits.add(target -> target.changeOther(tag));
        return;
      }
    }
  }

  private static Optional<String> printed(List<Element> parts, int index) {
    return index < parts.size()
        ? Optional.of(print(parts.subList(index, index + 1)))
        : Optional.empty();
  }

  private static List<Element> without(Element xml, String... tags) {
    List<Element> rest = new ArrayList<>(xml.children());
    rest.removeIf(child -> child.tag().isEmpty() || Arrays.stream(tags).anyMatch(child::is));
    return rest;
  }

  /** A copy has no comments and no layout, which are no difference. */
  private static String print(List<Element> elements) {
    return elements.stream().map(xml -> xml.copy().toString()).collect(Collectors.joining());
  }
}
