package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Draws the consequences of a declaration, and assumes the worst of what it left open. */
final class Completion {
  /** Where a step stands and how it runs, which is no part of what it does with a row. */
  private static final Set<String> PLACE =
      new HashSet<>(
          Arrays.asList("name", "description", "distribute", "copies", "gui", "attributes"));

  private final StepFacts facts;
  private final Element xml;
  private final ZoneMasks zoneMasks;
  private final Set<Element> leftOut = new HashSet<>();

  Completion(StepFacts facts, ZoneMasks zoneMasks) {
    this.zoneMasks = zoneMasks;
    this.facts = facts;
    xml = facts.step.xml();
  }

  void complete(Optional<List<Column>> observed) {
    if (!facts.understood) {
      forget(observed);
    } else if (!facts.rowByRow
        && facts.keyed == null
        && !facts.sorts()
        && facts.sequenceReason == null) {
      facts.sequenceReason = "it may depend on the order of its rows";
    }
    nameOperations();
    Map<Value, String> origins = origins();
    Set<Value> cut = cutValues();
    boolean varies = facts.isVolatile || facts.readsVolatile;
    String unknown = facts.common.operation + facts.step.key();
    if (facts.touched.isEmpty() && facts.understood && !facts.rebuildsRow) {
      return;
    }
    facts.output =
        facts.output.map(
            column -> {
              if (!column.value().stepKey().equals(facts.step.key())) {
                return column;
              }
              Shape shape =
                  column
                      .shape()
                      .madeBy(origins.getOrDefault(column.value(), unknown + column.key()));
              if (cut.contains(column.value()) && shape.type().mayBeText()) {
                shape = shape.stating(Aspect.HALF_CHARACTERS, "cut");
              }
              if (zoneMasks.mayBeOn(column.value())) {
                shape = shape.with(Trait.ZONE_IN_MASK);
              }
              Column made = column.shaped(varies ? shape.with(Trait.VOLATILE) : shape);
              facts.created.add(made);
              return made;
            });
  }

  /** The values that the step cuts, or makes of text that was cut. A lookup's keys make none. */
  private Set<Value> cutValues() {
    Set<Value> cut = new HashSet<>();
    boolean all = facts.cutsText || (facts.lookup == null && usesCutText(facts.common, cut));
    for (Part part : facts.allParts()) {
      if (all || usesCutText(part, cut)) {
        cut.addAll(part.writes);
      }
    }
    return cut;
  }

  private static boolean usesCutText(Part part, Set<Value> own) {
    return part.uses.stream()
        .map(Part.Use::column)
        .anyMatch(column -> column.shape().mayHoldHalfCharacters() || own.contains(column.value()));
  }

  private void forget(Optional<List<Column>> observed) {
    facts.output =
        observed.map(this::named).orElseGet(() -> Schema.open(facts.step.name(), unknownShape()));
    facts.learntFromProfile = observed.isPresent();
    facts.readsAll = true;
    facts.readsVolatile |= facts.input.mayHave(Trait.VOLATILE);
    facts.sortKeys = Collections.emptyList();
    facts.keyed = null;
    facts.join = null;
    facts.lookup = null;
    facts.logic = null;
    facts.concatenates = false;
    facts.recordsOrder = false;
    facts.needsRows = true;
    facts.common.operation = "";
    facts.common.ignoredEverywhere.clear();
    facts.allParts().forEach(part -> part.ignored.clear());
    facts.variants.clear();
  }

  /** A step that is not understood may cut the text that it gets, and hand on its masks. */
  private Shape unknownShape() {
    return facts.input.equals(Schema.EMPTY)
        ? Shape.UNKNOWN
        : Shape.UNKNOWN
            .stating(Aspect.HALF_CHARACTERS, "cut")
            .with(Trait.ZONE_IN_MASK, facts.input.mayHave(Trait.ZONE_IN_MASK));
  }

  /**
   * A run shows the metadata of a step that is not understood, but not whether its values fit: some
   * steps leave them under their neighbours' types. Only a source has no row to mix up.
   */
  private Schema named(List<Column> observed) {
    List<Column> columns = new ArrayList<>(observed);
    if (!facts.input.equals(Schema.EMPTY)) {
      columns.replaceAll(column -> column.shaped(unknownShape()));
    }
    return Schema.of(columns);
  }

  /** Any setting that was not set aside counts, so a rewrite that changes one makes other work. */
  private void nameOperations() {
    xml.children().stream()
        .filter(child -> PLACE.contains(Names.key(child.tag())))
        .forEach(leftOut::add);
    facts.links.stream()
        .filter(link -> link.role() != Link.Role.WATCHED)
        .forEach(link -> leftOut.add(link.tag));
    facts.settings = Digest.ofSettings(xml, leftOut::contains);
    leftOut.addAll(facts.setAside);
    facts.reads.stream().map(read -> read.tag).filter(Objects::nonNull).forEach(leftOut::add);
    facts.parts.forEach(part -> leftOut.add(part.settings));
    for (Part part : facts.allParts()) {
      if (part.operation.isEmpty()) {
        part.operation =
            facts.understood ? Digest.ofSettings(part.settings, leftOut::contains) : facts.settings;
      }
    }
  }

  /** For each value that the step writes, all that its metadata can depend on. */
  private Map<Value, String> origins() {
    Map<Value, String> origins = new HashMap<>();
    List<Object> common = new ArrayList<>();
    for (Part part : facts.allParts()) {
      List<Object> causes = part.equals(facts.common) ? common : new ArrayList<>(common);
      causes.add(part.operation);
      for (Part.Use use : part.uses) {
        String own = origins.get(use.column().value());
        Set<Aspect> ignored = part.ignoredOf(use.column().value());
        causes.add(own != null ? own : use.column().shape().seenIgnoring(ignored));
      }
      part.writes.forEach(value -> origins.put(value, Digest.of(causes, value.fieldKey())));
    }
    return origins;
  }
}
