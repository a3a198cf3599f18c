package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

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

  private Declaration(Step step, Surroundings surroundings) {
    this.surroundings = surroundings;
    facts = new StepFacts(step);
    fields = new Fields(this, facts);
    rows = new Rows(facts);
    findMainInput();
  }

  /** Works out the facts of one step. */
  public static StepFacts describe(Step step, StepType type, Surroundings surroundings) {
    Declaration declaration = new Declaration(step, surroundings);
    type.declare(declaration);
    if (declaration.facts.input.hasDuplicateNames()) {
      declaration.notUnderstood("two of its input fields have one name");
    }
    declaration.facts.finish(surroundings.observedColumns());
    return declaration.facts;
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
    }
    return settled.orElse(text);
  }

  /** The tag names an input that is read whole before any main row. Returns its columns. */
  public Schema infoInput(Element stepNameTag) {
    return linkInput(Link.Role.INFO, stepNameTag);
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
    facts.links.add(new Link(role, tag));
    facts.readsVolatile |= role == Link.Role.INFO && schema.mayHave(Shape.Trait.VOLATILE);
    findMainInput();
    return schema;
  }

  /** Rows go to the step that the tag names. Returns false, as Kettle does, if there is none. */
  public boolean sendsTo(Element stepNameTag) {
    boolean exists = !stepNameTag.text().isEmpty() && surroundings.hasStep(stepNameTag.text());
    if (exists) {
      facts.links.add(new Link(Link.Role.TARGET, stepNameTag));
    }
    return exists;
  }

  /** The step watches the named step, which must therefore keep its place. */
  public void watches(Element stepNameTag) {
    facts.links.add(new Link(Link.Role.WATCHED, stepNameTag));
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

  /** The step writes the rows of its named inputs one input after another, unchanged. */
  public void concatenates() {
    facts.concatenates = true;
  }

  /** Some row's values, or a setting that is checked at the first row, can make the step fail. */
  public void canThrow(String reason) {
    facts.throwReason = facts.throwReason == null ? reason : facts.throwReason;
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

  /** The step takes the column's text, which for any other type than String depends on its mask. */
  public void formats(Column column) {
    if (column.type() != FieldType.STRING) {
      facts.formatted.add(column.value());
    }
  }

  /** The step fails at its first row if the column has another type, even if all are null. */
  public void needsTypeOf(Column column) {
    if (column.shape().has(Shape.Trait.MISDECLARED)) {
      canThrow(column + " has another type if its lookup gets no lookup rows");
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

  /** The step looks rows up in a table. An empty name, as for free SQL, stands for any table. */
  public void readsTable(String table) {
    facts.tablesRead.add(tableKey(table));
  }

  /** The step writes a table. An empty name, as for free SQL, stands for any table. */
  public void writesTable(String table) {
    facts.tablesWritten.add(tableKey(table));
    hasSideEffects("it writes to a database");
  }

  /** Takes back {@link #canThrow}, on the user's word. */
  public void assumeNeverFails() {
    facts.throwReason = null;
    facts.lazyReason = null;
  }

  /**
   * Takes back that lazy fields can fail to convert, if all that the step reads are known to be
   * valid.
   */
  public void assumeValid(Predicate<Value> isValid) {
    if (facts.reads.stream()
        .allMatch(read -> !read.column().shape().readCanThrow() || isValid.test(read.value()))) {
      facts.lazyReason = null;
    }
  }

  /** Takes keys that are equal to be identical, on the user's word. */
  public void assumeExactKeys() {
    facts.assumesExactKeys = true;
  }

  /** Takes the rows of one key to be copies, on the user's word, if the step keeps one of them. */
  public void assumeIdenticalDuplicates() {
    facts.keysFixRow = facts.keyed != null && facts.keepsFirstOfKey;
  }

  /** Takes back {@link #hasSideEffects} and {@link #writesTable}, on the user's word. */
  public void assumeNoSideEffects() {
    facts.effectReason = null;
    facts.tablesWritten.clear();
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
