package flowopt.analysis;

import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.steps.Declaration;
import flowopt.steps.StepFacts;
import flowopt.steps.StepType;
import flowopt.steps.Surroundings;
import flowopt.steps.catalog.Catalog;
import flowopt.steps.compute.Sequence;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out a step's facts among given inputs, and applies what the user asserted about it. */
final class Describer implements Surroundings {
  /** Declarations hold under any value of Kettle's other properties. */
  private static final List<String> UNTRIED_PROPERTIES =
      Arrays.asList("KETTLE_XML_EMPTY_TAG_YIELDS_EMPTY_VALUE", "KETTLE_CORE_STEPS_FILE");

  private final Flow flow;
  private final Knowledge knowledge;
  private final Step step;
  private final Map<String, Schema> inputs;
  private final Set<String> filled;

  private Describer(
      Flow flow, Knowledge knowledge, Step step, Map<String, Schema> inputs, Set<String> filled) {
    this.filled = filled;
    this.flow = flow;
    this.knowledge = knowledge;
    this.step = step;
    this.inputs = inputs;
  }

  /** The filled inputs have rows in every run. */
  static StepFacts describe(
      Flow flow, Knowledge knowledge, Step step, Map<String, Schema> inputs, Set<String> filled) {
    Describer describer = new Describer(flow, knowledge, step, inputs, filled);
    StepFacts facts = describer.declare(Catalog.typeOf(step.type()));
    boolean opaque = !facts.isUnderstood() || facts.readsAll();
    return opaque && describer.asserted(AssertedFact.READS).isPresent()
        ? describer.declare(declaration -> describer.declareAsAsserted(declaration, facts))
        : facts;
  }

  private StepFacts declare(StepType type) {
    return Declaration.describe(
        step,
        declaration -> {
          type.declare(declaration);
          declareSurroundings(declaration);
          declaration
              .assumptions()
              .assumeValid(
                  value -> knowledge.marks().holds(value.stepKey(), AssertedFact.CLEAN_INPUT));
          if (sharesItsCounter()) {
            declaration.isVolatile();
            declaration.staysPut("it shares its counter with another step");
          }
          if (asserted(AssertedFact.NEVER_FAILS).isPresent()) {
            declaration.assumptions().assumeNeverFails();
          }
          if (asserted(AssertedFact.EXACT_KEYS).isPresent()) {
            declaration.assumptions().assumeExactKeys();
          }
          if (asserted(AssertedFact.IDENTICAL_DUPLICATES).isPresent()) {
            declaration.assumptions().assumeIdenticalDuplicates();
          }
          if (asserted(AssertedFact.NO_SIDE_EFFECTS).isPresent()) {
            declaration.assumptions().assumeNoSideEffects();
          }
          if (asserted(AssertedFact.TARGET).isPresent()) {
            declaration.hasSideEffects("it is marked as a target");
            declaration.fields().readAll();
          }
        },
        this);
  }

  private void declareSurroundings(Declaration declaration) {
    for (String property : UNTRIED_PROPERTIES) {
      if (!variables().expected("${" + property + "}").orElse("").matches("(?i)|N")) {
        declaration.notUnderstood(property + " is set, which changes how Kettle loads steps");
      }
    }
    knowledge
        .callerNaming(step)
        .ifPresent(
            file -> {
              String reason = Names.quote(file) + " injects its settings or reads its rows";
              declaration.notUnderstood(reason);
              declaration.hasSideEffects(reason);
              declaration.writesTable("");
            });
  }

  /** Add sequence steps that name one counter race for its numbers. */
  private boolean sharesItsCounter() {
    Optional<String> counter = Sequence.counterOf(step);
    return counter.isPresent()
        && flow.steps().stream()
            .anyMatch(
                other ->
                    !other.key().equals(step.key()) && Sequence.counterOf(other).equals(counter));
  }

  /** The user's lists of fields take the place of what could not be derived. */
  private void declareAsAsserted(Declaration declaration, StepFacts derived) {
    derived.effectReason().ifPresent(declaration::hasSideEffects);
    derived.tablesWritten().forEach(declaration::writesTable);
    derived.tablesRead().forEach(declaration::readsTable);
    if (derived.mayUseSpareSlots()) {
      declaration.rows().mayUseSpareSlots();
    }
    declaration.canThrow("flowopt cannot tell whether it does");
    if (inputs.size() > 1 || !derived.links().isEmpty()) {
      declaration.notUnderstood("it has several inputs or names other steps");
    }
    fieldsOf(AssertedFact.READS).forEach(declaration.fields()::read);
    if (asserted(AssertedFact.ADDS).isPresent()) {
      declaration.rows().areMapped();
      declaration.needsNoSettings();
      Schema seen = Schema.of(observedColumns().orElse(Collections.emptyList()));
      for (String name : fieldsOf(AssertedFact.ADDS)) {
        declaration.fields().append(name, seen.find(name).map(Column::shape).orElse(Shape.UNKNOWN));
      }
    } else {
      declaration.staysPut("it is not known what it writes");
      declaration.fields().startFrom(Schema.open(step.name(), Shape.UNKNOWN));
      declaration.rows().dependsOnSequence("it is not known what it does with its rows");
      declaration.rows().scramblesOrder();
    }
  }

  private Optional<Assertion> asserted(AssertedFact fact) {
    return knowledge.marks().find(step.name(), fact);
  }

  private List<String> fieldsOf(AssertedFact fact) {
    return asserted(fact).map(Assertion::fields).orElse(Collections.emptyList());
  }

  @Override
  public Map<String, Schema> inputs() {
    return inputs;
  }

  @Override
  public Variables variables() {
    return knowledge.variables();
  }

  @Override
  public Optional<List<Column>> observedColumns() {
    return knowledge.observed(step);
  }

  @Override
  public String database() {
    return flow.databaseOf(step);
  }

  @Override
  public boolean hasRows(String inputKey) {
    return filled.contains(inputKey) || asserted(AssertedFact.ONE_ROW_PER_KEY).isPresent();
  }

  @Override
  public boolean hasStep(String name) {
    return flow.find(name).isPresent();
  }
}
