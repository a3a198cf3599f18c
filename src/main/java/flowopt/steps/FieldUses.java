package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link Fields} that declares which fields a step needs, and what it notices of them.
 */
public abstract class FieldUses {
  final Declaration step;
  final StepFacts facts;

  FieldUses(Declaration step, StepFacts facts) {
    this.step = step;
    this.facts = facts;
  }

  /** The row after the changes declared so far. */
  public Schema current() {
    return facts.output;
  }

  /**
   * The step's result depends on the field that this tag names. flowopt may put another name in the
   * tag, so the step must not also overwrite the field or use the name in any other way without
   * declaring that too. Fetching a lazy or untyped value is recorded as able to throw.
   */
  public Column read(Element nameTag) {
    String name = step.resolve(nameTag.text());
    Column column = require(name);
    if (name.equals(nameTag.text())) {
      return record(column, nameTag);
    }
    facts.presumed.put(
        column, "it names " + column + " by a variable, which not every step fills in");
    return record(column, null);
  }

  /** As {@link #read(Element)}, for a name that cannot be changed, as in code. */
  public Column read(String name) {
    return record(require(name), null);
  }

  private Column record(Column column, @Nullable Element tag) {
    if (!isOwn(column)) {
      facts.reads.add(new Read(column, tag));
    }
    if (column.shape().has(Shape.Trait.VOLATILE)) {
      facts.readsVolatile = true;
    }
    if (column.type() == FieldType.UNKNOWN) {
      step.canThrow("the type of " + column + " is not known");
    } else if (column.shape().readCanThrow() && step.part().lazyReason == null) {
      step.part().lazyReason = column + " is converted lazily";
    }
    return column;
  }

  /** The step depends on every input field, and on their order. */
  public void readAll() {
    facts.readsAll = true;
    for (Column column : current().columns()) {
      use("", record(column, null));
    }
    if (current().isOpen()) {
      step.canThrow("the types of its fields are not known");
    }
  }

  /** These aspects of a column that it uses make no difference to the present part. */
  public void ignores(Column column, Set<Aspect> aspects) {
    step.part()
        .ignored
        .computeIfAbsent(column.value(), value -> EnumSet.noneOf(Aspect.class))
        .addAll(aspects);
  }

  /** These aspects make no difference to the step, in any column. */
  public void ignores(Set<Aspect> aspects) {
    facts.common.ignoredEverywhere.addAll(aspects);
  }

  /**
   * The present part takes the column's value in its own type, which only bytes need a format for.
   */
  public void ignoresFormatOf(Column column) {
    if (!column.shape().has(Trait.LAZY) && column.type() != FieldType.UNKNOWN) {
      ignores(column, Aspect.FORMAT);
    }
  }

  /**
   * The present part takes the column's value as the given type, whichever object holds it. Only a
   * Timestamp gets the nanoseconds that a database's Date has until it is copied.
   */
  public void ignoresObjectOf(Column column, FieldType takenAs) {
    boolean date = column.type() == FieldType.DATE || column.type() == FieldType.UNKNOWN;
    if (!date || (takenAs != FieldType.TIMESTAMP && takenAs != FieldType.UNKNOWN)) {
      ignores(column, Aspect.OBJECT);
    }
  }

  /** The step behaves differently if a field with a matching name appears or disappears. */
  public void sensitiveTo(Predicate<String> fieldName) {
    facts.sensitivities.add(fieldName);
  }

  /**
   * The column that the tag names, of the input that the other tag names. The step fails without
   * it.
   */
  public Column requireIn(Element stepNameTag, Element nameTag) {
    String inputKey = Names.key(stepNameTag.text());
    Column column =
        find(step.inputs().getOrDefault(inputKey, Schema.EMPTY), step.resolve(nameTag.text()));
    use(inputKey, column);
    return column;
  }

  /** The common part does not depend on what the step itself has written. */
  void use(String inputKey, Column column) {
    Part part = step.part();
    boolean known =
        part.writes.contains(column.value()) || (part.equals(facts.common) && isOwn(column));
    if (!known) {
      part.uses.add(new Part.Use(inputKey, column));
    }
  }

  Column find(Schema schema, String name) {
    Optional<Column> column = schema.find(name);
    if (!column.isPresent() || name.isEmpty()) {
      step.notUnderstood("it names the field " + Names.quote(name) + ", which does not reach it");
      return new Column(name, Shape.UNKNOWN, new Value(step.name(), name));
    }
    return column.get();
  }

  /** The current column with this name. The step fails without it, but need not read it. */
  public Column require(String name) {
    Column column = find(current(), name);
    if (current().isOpen() && !current().lists(name)) {
      facts.presumed.put(column, "it is not known that " + column + " exists");
    }
    if (current().isOpen()) {
      // If an unlisted field has the name x, this x_1 may be what some step added as x.
      sensitiveTo(added -> Names.isNumbered(Names.key(name), Names.key(added)));
    }
    if (!isOwn(column)) {
      facts.mentioned.add(column.value());
    }
    use("", column);
    return column;
  }

  /** Reads the field in the given tag of each element. */
  public List<Column> readEach(List<Element> elements, String tag) {
    List<Column> columns = new ArrayList<>();
    for (Element element : elements) {
      columns.add(read(element.at(tag)));
    }
    return columns;
  }

  boolean isOwn(Column column) {
    return column.value().stepKey().equals(facts.step.key());
  }
}
