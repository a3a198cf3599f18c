package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one step does in its place, as its {@link Declaration} said. Read-only outside this package.
 */
public final class StepFacts extends FieldFacts {
  final Step step;
  final Part common;
  final List<Part> parts = new ArrayList<>();
  final Map<Variant, UnaryOperator<Element>> variants = new EnumMap<>(Variant.class);
  final Set<Element> setAside = new HashSet<>();
  final List<Link> links = new ArrayList<>();
  final Set<String> tablesRead = new HashSet<>();
  final Set<String> tablesWritten = new HashSet<>();
  boolean editsItsInput;
  boolean leavesTrace;
  boolean readsFiles;
  boolean changesFiles;
  boolean neverFails;
  boolean concatenates;
  boolean waitsForWatched;
  boolean isVolatile;
  boolean mayShareFormatter;
  boolean racesWithItsCopies;
  boolean resetsCollator;
  boolean collates;
  String settings = "";
  String mode = "";
  @Nullable Lookup lookup;
  @Nullable String kept;
  @Nullable String noJoinReason;
  @Nullable Join join;

  @Nullable String fixedReason;
  @Nullable String effectReason;

  StepFacts(Step step) {
    this.step = step;
    common = new Part(step.xml(), EnumSet.noneOf(Aspect.class));
  }

  public Step step() {
    return step;
  }

  /** Why nothing may pass this step, whatever its neighbours are. */
  public Optional<String> fixedReason() {
    return Optional.ofNullable(effectReason == null || !understood ? fixedReason : effectReason);
  }

  /** Why the step is a target, which measuring must not run. */
  public Optional<String> effectReason() {
    return Optional.ofNullable(effectReason);
  }

  /** Why some row may make the step fail. */
  public Optional<String> throwReason() {
    if (neverFails) {
      return Optional.empty();
    }
    Optional<String> reason = presumed.values().stream().findFirst();
    for (Part part : allParts()) {
      reason = reason.isPresent() ? reason : part.throwReason();
    }
    return reason;
  }

  /** Whether the user asserted that no row makes it fail. */
  public boolean neverFails() {
    return neverFails;
  }

  /**
   * Equal for two steps only if their settings are, apart from their names and their neighbours'.
   */
  public String settings() {
    return settings;
  }

  public Part common() {
    return common;
  }

  /** Those besides the common one, in the order in which the step works through them. */
  public List<Part> parts() {
    return Collections.unmodifiableList(parts);
  }

  public List<Part> allParts() {
    List<Part> all = new ArrayList<>(parts.size() + 1);
    all.add(common);
    all.addAll(parts);
    return all;
  }

  /** Whether the step would behave otherwise if an input column differed in this aspect. */
  public boolean notices(Column column, Aspect aspect) {
    return allParts().stream()
        .filter(
            part -> part.uses.stream().anyMatch(use -> use.column().value().equals(column.value())))
        .anyMatch(part -> !part.ignoredOf(column.value()).contains(aspect));
  }

  /** The step, or an edited copy of it, with the variant's settings. */
  public Optional<Step> variant(Variant variant, Step current) {
    return Optional.ofNullable(variants.get(variant))
        .map(edit -> new Step(edit.apply(current.xml())));
  }

  boolean isIdle() {
    return fixedReason == null
        && effectReason == null
        && sequenceReason == null
        && !multiplies
        && mentioned.isEmpty()
        && !readsAll
        && !changesFields();
  }

  public List<Link> links() {
    return Collections.unmodifiableList(links);
  }

  /** Whether a link gives the hop from this step another role than main input. */
  public boolean namesInput(String stepKey) {
    return names(Link.Role.INFO, stepKey) || names(Link.Role.INPUT, stepKey);
  }

  public boolean names(Link.Role role, String stepKey) {
    for (Link link : links) {
      if (link.role() == role && link.stepKey().equals(stepKey)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it only picks rows, and treats values alike that compare equal. */
  public boolean respectsEquality() {
    return logic == null
        ? common.respectsEquality
        : parts.stream().allMatch(Part::respectsEquality);
  }

  public Optional<Lookup> lookup() {
    return Optional.ofNullable(lookup);
  }

  public String mode() {
    return mode;
  }

  /** What it keeps in memory, apart from whole rows. */
  public Optional<String> kept() {
    return Optional.ofNullable(kept);
  }

  /** Whether a row can leave it later than the time that its work takes. */
  public boolean holdsRowsBack() {
    return delays || blocks || keyed != null || !understood || (!rowByRow && hasInput());
  }

  private boolean hasInput() {
    return !input.equals(Schema.EMPTY) || !links.isEmpty();
  }

  public boolean editsItsInput() {
    return editsItsInput;
  }

  public boolean leavesTrace() {
    return leavesTrace;
  }

  public boolean readsFiles() {
    return readsFiles;
  }

  public boolean changesFiles() {
    return changesFiles;
  }

  public boolean isVolatile() {
    return isVolatile;
  }

  /** Whether it must not run twice at once; see {@link Declaration#matchesTextOf}. */
  public boolean mayShareFormatter() {
    return mayShareFormatter;
  }

  public boolean racesWithItsCopies() {
    return racesWithItsCopies;
  }

  public boolean collates() {
    return collates;
  }

  public boolean resetsCollator() {
    return resetsCollator;
  }

  public Optional<Join> join() {
    return Optional.ofNullable(join);
  }

  public Optional<String> noJoinReason() {
    return Optional.ofNullable(noJoinReason);
  }

  public boolean concatenates() {
    return concatenates;
  }

  /** Keys of bare table names; the empty one stands for any table. */
  public Set<String> tablesRead() {
    return Collections.unmodifiableSet(tablesRead);
  }

  public Set<String> tablesWritten() {
    return Collections.unmodifiableSet(tablesWritten);
  }

  /** Whether it reads no row until the steps that it watches have finished. */
  public boolean waitsForWatched() {
    return waitsForWatched;
  }
}
