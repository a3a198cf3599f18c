package flowopt.analysis;

import flowopt.ktr.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The user's constraints and assertions, by step name. Immutable. */
public final class Marks {
  public static final Marks NONE = new Marks();

  private final Set<String> pinned = new LinkedHashSet<>();
  private final Map<String, Set<String>> successors = new LinkedHashMap<>();
  private final Map<String, List<Assertion>> assertions = new LinkedHashMap<>();
  private Vetoes vetoes = Vetoes.NONE;

  private Marks() {}

  private Marks changed(Consumer<Marks> edit) {
    Marks copy = new Marks();
    copy.addAll(this);
    copy.vetoes = vetoes;
    edit.accept(copy);
    return copy;
  }

  private void addAll(Marks other) {
    pinned.addAll(other.pinned);
    other.successors.forEach((step, later) -> successorsOf(step).addAll(later));
    other.assertions().forEach(this::add);
  }

  private Set<String> successorsOf(String step) {
    return successors.computeIfAbsent(Names.key(step), key -> new LinkedHashSet<>());
  }

  private void add(Assertion assertion) {
    List<Assertion> own =
        assertions.computeIfAbsent(Names.key(assertion.step()), key -> new ArrayList<>());
    own.removeIf(older -> older.fact() == assertion.fact());
    own.add(assertion);
  }

  public Marks plus(Marks other) {
    return changed(marks -> marks.addAll(other));
  }

  /** The step keeps its place and its settings. */
  public Marks pin(String step) {
    return changed(marks -> marks.pinned.add(Names.key(step)));
  }

  public Marks unpin(String step) {
    return changed(marks -> marks.pinned.remove(Names.key(step)));
  }

  public Marks before(String first, String second) {
    return changed(marks -> marks.successorsOf(first).add(Names.key(second)));
  }

  public Marks withoutBefore(String first, String second) {
    return changed(marks -> marks.successorsOf(first).remove(Names.key(second)));
  }

  /** Replaces an earlier assertion of the same fact about the step. */
  public Marks assume(Assertion assertion) {
    return changed(marks -> marks.add(assertion));
  }

  public Marks retract(String step, AssertedFact fact) {
    return changed(
        marks ->
            marks
                .assertions
                .getOrDefault(Names.key(step), new ArrayList<>())
                .removeIf(assertion -> assertion.fact() == fact));
  }

  /** Gives a step that was made from another the other's marks. */
  public Marks inherit(String heir, String origin) {
    if (heir.equalsIgnoreCase(origin)) {
      return this;
    }
    return changed(
        marks -> {
          marks.vetoes = vetoes.inherit(heir, origin);
          successors(origin).forEach(later -> marks.successorsOf(heir).add(later));
          for (Set<String> later : marks.successors.values()) {
            if (later.contains(Names.key(origin))) {
              later.add(Names.key(heir));
            }
          }
          about(origin).forEach(old -> marks.add(new Assertion(heir, old.fact(), old.fields())));
        });
  }

  /** Switches a change off, or on again. */
  public Marks veto(Veto veto, boolean holds) {
    return changed(marks -> marks.vetoes = vetoes.with(veto, holds));
  }

  public Vetoes vetoes() {
    return vetoes;
  }

  public boolean isPinned(String step) {
    return !pinned.isEmpty() && pinned.contains(Names.key(step));
  }

  /** The keys of the steps that must come after this one. */
  public Set<String> successors(String step) {
    return Collections.unmodifiableSet(
        successors.getOrDefault(Names.key(step), Collections.emptySet()));
  }

  /** Whether the step is on either side of an "A before B". */
  public boolean isOrdered(String step) {
    String key = Names.key(step);
    return !successors(step).isEmpty()
        || successors.values().stream().anyMatch(later -> later.contains(key));
  }

  /** Whether the user wants the step to stay. A fact about it says nothing of that. */
  public boolean constrains(String step) {
    return isPinned(step) || isOrdered(step);
  }

  /** Without the facts about a step that is gone, which must not pass to a new one of its name. */
  public Marks forget(String step) {
    return about(step).isEmpty()
        ? this
        : changed(marks -> marks.assertions.remove(Names.key(step)));
  }

  public boolean holds(String step, AssertedFact fact) {
    return find(step, fact).isPresent();
  }

  public Optional<Assertion> find(String step, AssertedFact fact) {
    for (Assertion assertion : about(step)) {
      if (assertion.fact() == fact) {
        return Optional.of(assertion);
      }
    }
    return Optional.empty();
  }

  public List<Assertion> about(String step) {
    return assertions.isEmpty()
        ? Collections.emptyList()
        : Collections.unmodifiableList(
            assertions.getOrDefault(Names.key(step), Collections.emptyList()));
  }

  public List<Assertion> assertions() {
    List<Assertion> all = new ArrayList<>();
    assertions.values().forEach(all::addAll);
    return all;
  }
}
