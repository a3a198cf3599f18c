package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
public final class Declaration {
  final Surroundings surroundings;
  private final StepFacts facts;
  private final Fields fields;
  private final Rows rows;
  private Part part;
  private boolean needsSettings = true;
  private boolean needsLookupRows;

  private Declaration(Step step, Surroundings surroundings) {
    this.surroundings = surroundings;
    facts = new StepFacts(step);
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
    new Completion(facts).complete(surroundings.observedColumns());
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

  /** The step is complete although it uses and writes no field. */
  public void needsNoSettings() {
    needsSettings = false;
  }

  public Element xml() {
    return facts.step.xml();
  }

  public String name() {
    return facts.step.name();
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

  public Variables variables() {
    return surroundings.variables();
  }

  /** See {@link Surroundings#database}. */
  public String database() {
    return surroundings.database();
  }

  /** Whether any hop leads here. Some steps make one row of their own if none does. */
  public boolean hasInputs() {
    return !surroundings.inputs().isEmpty();
  }

  /** The columns of every input hop, in hop order, by the key of the step that it comes from. */
  public Map<String, Schema> inputs() {
    return Collections.unmodifiableMap(surroundings.inputs());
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

  /** The tag names an input that is read whole before any main row. Returns its columns. */
  public Schema infoInput(Element stepNameTag) {
    needsLookupRows |= !hasRowsFrom(stepNameTag);
    return linkInput(Link.Role.INFO, stepNameTag);
  }

  /** Whether the input that the tag names has rows in every run. */
  public boolean hasRowsFrom(Element stepNameTag) {
    return surroundings.hasRows(Names.key(stepNameTag.text()));
  }

  /** The step does not fail for lack of rows in its info input. */
  public void needsNoLookupRows() {
    needsLookupRows = false;
  }

  /** The step's parts take their values from the info row that this finds. */
  public void looksUp(Lookup lookup) {
    facts.lookup = lookup;
  }

  /** The step changes the metadata that it is handed, which a router shares among its targets. */
  public void editsItsInput() {
    facts.editsItsInput = true;
  }

  /** The tag names an input of a join or merge, which stays put. Returns its columns. */
  public Schema namedInput(Element stepNameTag) {
    staysPut("it combines several streams");
    return linkInput(Link.Role.INPUT, stepNameTag);
  }

  private Schema linkInput(Link.Role role, Element tag) {
    Schema schema = surroundings.inputs().get(Names.key(tag.text()));
    if (schema == null) {
      notUnderstood("no hop comes from the step " + Names.quote(tag.text()) + " that it names");
      return Schema.open(name(), Shape.UNKNOWN);
    }
    facts.links.add(new Link(role, tag, ""));
    facts.readsVolatile |= role == Link.Role.INFO && schema.mayHave(Shape.Trait.VOLATILE);
    findMainInput();
    return schema;
  }

  /**
   * Rows with this outcome go to the step that the tag names. False, as in Kettle, if there is
   * none.
   */
  public boolean sendsTo(Element stepNameTag, String outcome) {
    boolean exists = !stepNameTag.text().isEmpty() && surroundings.hasStep(stepNameTag.text());
    if (exists) {
      facts.links.add(new Link(Link.Role.TARGET, stepNameTag, outcome));
    }
    setsAside(stepNameTag);
    return exists;
  }

  /** The step watches the named step, which must therefore keep its place. */
  public void watches(Element stepNameTag) {
    facts.links.add(new Link(Link.Role.WATCHED, stepNameTag, ""));
  }

  /** As {@link #watches}, for a step that reads no row until the named one has finished. */
  public void waitsFor(Element stepNameTag) {
    watches(stepNameTag);
    facts.waitsForWatched = true;
  }

  /** The step joins its two named inputs. Output columns keep the values that they had there. */
  public void joins(Join join) {
    facts.join = join;
  }

  /** Why the step, which pairs the rows of its inputs, is no {@link Join}. */
  public void isNoJoin(String reason) {
    facts.noJoinReason = reason;
  }

  /** The step writes the rows of its named inputs one input after another, unchanged. */
  public void concatenates() {
    facts.concatenates = true;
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

  /** What the step writes differs from run to run. */
  public void isVolatile() {
    facts.isVolatile = true;
  }

  /** The declared facts are right, but nothing may pass this step. */
  public void staysPut(String reason) {
    facts.fixedReason = facts.fixedReason == null ? reason : facts.fixedReason;
  }

  /**
   * The step has no side effect, but nothing else that was declared can be relied on: it stays put,
   * sees all of its input, and its output columns are unknown.
   */
  public void notUnderstood(String reason) {
    if (facts.understood) {
      facts.fixedReason = reason;
      facts.understood = false;
    }
  }

  /**
   * The step changes something outside the flow, logs rows or hands them to a caller, or may do so.
   * It is a target: it stays put, and measuring does not run it. Declare which fields it reads.
   */
  public void hasSideEffects(String reason) {
    facts.effectReason = facts.effectReason == null ? reason : facts.effectReason;
  }

  /** The source does more than give rows, although measuring may run it. */
  public void leavesTrace() {
    facts.leavesTrace = true;
  }

  /** Kettle takes the step's fields to be these, whichever its rows really have. */
  public void declaresOnly(List<String> names) {
    facts.declaredNames = names.stream().map(Names::key).collect(Collectors.toSet());
  }

  /** Kettle goes on to file this name under the position of the field that had it. */
  public void leavesStale(String name) {
    facts.staleNames.add(Names.key(name));
  }

  public void readsFiles() {
    facts.readsFiles = true;
  }

  /** The step may change a file that another step could read whole at the start of the run. */
  public void changesFiles() {
    facts.changesFiles = true;
  }

  /** The step looks rows up in a table. An empty name, as for free SQL, stands for any table. */
  public void readsTable(String table) {
    facts.tablesRead.add(tableKey(table));
  }

  /** The step writes a table. An empty name, as for free SQL, stands for any table. */
  public void writesTable(String table) {
    facts.tablesWritten.add(tableKey(table));
    facts.changesFiles |= table.isEmpty();
    hasSideEffects("it writes to a database");
  }

  /** Connections and schemas can be aliases of each other, so only the bare name counts. */
  private String tableKey(String table) {
    String name = variables().settled(table).orElse("");
    return Names.key(name.substring(name.lastIndexOf('.') + 1).replaceAll("[\"`\\[\\]\\s]", ""));
  }

  private void findMainInput() {
    List<Schema> main = new ArrayList<>();
    for (Map.Entry<String, Schema> input : surroundings.inputs().entrySet()) {
      if (!facts.namesInput(input.getKey())) {
        main.add(input.getValue());
      }
    }
    facts.input = Union.of(name(), main);
    facts.output = facts.input;
  }
}
