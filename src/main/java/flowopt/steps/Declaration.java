package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The pen with which a {@link StepType} describes one step. Declare links first, since the main
 * input is every hop that no link names. A reason completes the sentence "The step stays because",
 * in words that an ETL engineer knows, and quotes no value from the settings except names.
 */
public final class Declaration extends Neighbours {
  private final Fields fields;
  private final Rows rows;
  private Part part;
  private boolean needsSettings = true;

  private Declaration(Step step, Surroundings surroundings) {
    super(step, surroundings);
    part = facts.common;
    fields = new Fields(this, facts);
    rows = new Rows(facts);
    findMainInput();
  }

  /** Works out the facts of one step. */
  public static StepFacts describe(Step step, StepType type, Surroundings surroundings) {
    Declaration declaration = new Declaration(step, surroundings);
    type.declare(declaration);
    declaration.close();
    return declaration.facts;
  }

  private void close() {
    if (facts.input.hasDuplicateNames()) {
      notUnderstood("two of its input fields have one name");
    }
    if (needsSettings && facts.isIdle()) {
      notUnderstood("it names no field, so another transformation may inject its settings");
    }
    if (facts.input.mayHave(Shape.Trait.SHARES_COLLATOR)
        || facts.output.mayHave(Shape.Trait.SHARES_COLLATOR)) {
      staysPut("it resets the collator that a sort key shares with a copy of itself");
    }
    if (needsLookupRows) {
      canThrow("it may fail if it gets no lookup rows");
    }
    ZoneMasks zoneMasks = new ZoneMasks(facts);
    if (zoneMasks.areParsedBy()) {
      String reason = "it may parse a time zone's name, whose meaning depends on earlier rows";
      rows.dependsOnSequence(reason);
      staysPut(reason);
    }
    new Completion(facts, zoneMasks).complete(surroundings.observedColumns());
  }

  Part part() {
    return part;
  }

  /**
   * Declares a part of the step from the settings in one element. Nothing in them may bear on the
   * other parts, except through the fields that this one writes.
   */
  public Part part(Element settings, Runnable declarations) {
    Part declared = new Part(settings, facts.common.ignoredEverywhere);
    facts.parts.add(declared);
    within(declared, declarations);
    return declared;
  }

  /** Declares more of a part. */
  public void within(Part declared, Runnable declarations) {
    part = declared;
    declarations.run();
    part = facts.common;
  }

  /** A part for each entry of a list, from which any entry may be taken. */
  public List<Part> optionalParts(List<Element> entries, Consumer<Element> declarations) {
    List<Part> declared = new ArrayList<>();
    entries.forEach(entry -> declared.add(part(entry, () -> declarations.accept(entry))));
    declared.forEach(each -> each.isOptional = true);
    return declared;
  }

  /** The present part does just what this name says, whatever its type and its other settings. */
  public void performs(String operation) {
    part.operation = operation;
  }

  /** The present part writes the column that it uses of the matching lookup row, and else null. */
  public void fetches() {
    part.fetches = true;
  }

  /**
   * The present part only picks rows, and treats values alike if they compare equal under their
   * flags (null and empty text, 1.0 and 1.00).
   */
  public void respectsEquality() {
    part.respectsEquality = true;
  }

  /** The role is asked for only where a date's text is tested. */
  public void plays(Supplier<Optional<DayRole>> role) {
    part.dayRole = role;
  }

  /** These settings bear on no result, except as the part's operation and the mode say. */
  public void setsAside(Element... settings) {
    facts.setAside.addAll(Arrays.asList(settings));
  }

  /**
   * How the step finds its results. It makes no difference where keys are plain and tables stable.
   */
  public void worksInMode(String mode) {
    facts.mode = mode;
  }

  /** The step keeps something in memory that grows with its input. It completes "It keeps". */
  public void keeps(String what) {
    facts.kept = what;
  }

  public void offers(Variant variant, UnaryOperator<Element> edit) {
    facts.variants.put(variant, edit);
  }

  /** The step may work through its parts in any order, so none may depend on the rows before. */
  public void reordersItsParts() {
    if (facts.sequenceReason != null) {
      staysPut("it reorders its conditions, and " + facts.sequenceReason);
    }
  }

  /** The step changes its settings as it runs, and Kettle gives all its copies the same ones. */
  public void racesWithItsCopies() {
    facts.racesWithItsCopies = true;
  }

  /**
   * At its first row the step sets the strength of a field's collator, which all steps before it
   * share. Only one that holds the rows back keeps that from their comparisons.
   */
  public void resetsCollator() {
    facts.resetsCollator = true;
  }

  /** The step turns on a text field's collator, which all copies of that field share. */
  public void collates() {
    facts.collates = true;
  }

  /** The step is complete although it uses and writes no field. */
  public void needsNoSettings() {
    needsSettings = false;
  }

  public Fields fields() {
    return fields;
  }

  public Rows rows() {
    return rows;
  }

  /** For what the user asserts, which takes back part of a declaration. */
  public Assumptions assumptions() {
    return new Assumptions(facts);
  }

  /**
   * The text with its variables filled in, for a setting on which the facts depend. If another run
   * could see another text, the step is not understood.
   */
  public String resolve(String text) {
    Optional<String> settled = variables().settled(text);
    if (!settled.isPresent()) {
      notUnderstood("a setting depends on a variable that --param does not settle");
    } else if (!settled.get().equals(text)) {
      // A step that takes the name as written fails, but only once a row reaches it.
      canThrow("a setting holds a variable, which not every step fills in");
      facts.namesByVariable = true;
    }
    return settled.orElse(text);
  }

  /** Some row's values, or a setting that is checked at the first row, can make the step fail. */
  public void canThrow(String reason) {
    part.throwReason = part.throwReason == null ? reason : part.throwReason;
  }

  /**
   * The step matches the column's text. Kettle makes a date's text with one formatter for the whole
   * JVM, unguarded, so two threads that do this at once get wrong text.
   */
  public void matchesTextOf(Column column) {
    FieldType type = column.type();
    if (type == FieldType.DATE || type == FieldType.TIMESTAMP) {
      staysPut(
          "it matches the text of the date "
              + column
              + ", which goes wrong in two threads at once");
    }
    facts.mayShareFormatter |= type == FieldType.DATE || type == FieldType.UNKNOWN;
  }

  /** The step fails at its first row if the column has another type, even if all are null. */
  public void needsTypeOf(Column column) {
    if (column.shape().has(Shape.Trait.MISDECLARED)) {
      canThrow(column + " can have another type, as it has if its lookup gets no lookup rows");
    }
  }

  /** Kettle takes the step's fields to be these, whichever its rows really have. */
  public void declaresOnly(List<String> names) {
    facts.declaredNames = names.stream().map(Names::key).collect(Collectors.toSet());
  }

  /** Kettle goes on to file this name under the position of the field that had it. */
  public void leavesStale(String name) {
    facts.staleNames.add(Names.key(name));
  }
}
