package flowopt.steps;

import flowopt.ktr.Names;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Value;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Declares what a step does to fields. Calls apply in turn to the {@link #current} row, which
 * starts as the main input and ends as the output. A name that is missing, already taken or held in
 * an unsettled variable makes the step stay put, with no help from the declaration.
 */
public final class Fields extends FieldUses {
  Fields(Declaration step, StepFacts facts) {
    super(step, facts);
  }

  /** The text that the step writes may have been cut in the middle of a character. */
  public void cutText() {
    facts.cutsText = true;
  }

  /** What becomes of the objects in the fields that the step passes on. */
  public void areHandedOver(Handover handover) {
    facts.handover = handover;
  }

  /** Adds a field at the row's end. */
  public void append(String name, Shape shape) {
    insert(current().columns().size(), name, shape);
  }

  /**
   * As {@link #append}, for a step that stores the value by position. If the name is taken, Kettle
   * adds the first free suffix of _1, _2 and so on, so the step depends on each name that it skips.
   */
  public void appendRenaming(String name, Shape shape) {
    append(claim(name), shape);
  }

  private String claim(String name) {
    String wanted = step.resolve(name);
    String free = wanted;
    for (int suffix = 1; !current().isOpen() && current().lists(free); suffix++) {
      facts.touched.add(require(free).key());
      free = wanted + "_" + suffix;
    }
    return free;
  }

  /** Adds a field at a position among {@link Schema#columns}. */
  public void insert(int position, String name, Shape shape) {
    String free = step.resolve(name);
    if (free.isEmpty() || current().lists(free)) {
      // Kettle renames the newcomer, so which step gets the name depends on their order.
      step.notUnderstood(
          free.isEmpty()
              ? "it adds a field with no name"
              : "it adds a second " + Names.quote(free));
      return;
    }
    if (shape.type() == FieldType.UNKNOWN) {
      // Kettle refuses to pass on a field of no type, and a value may not be of the class it needs.
      step.canThrow("the type of " + Names.quote(free) + " is not known");
    }
    // In an open schema the name may be taken, and readers then get the older field.
    Optional<Column> older = current().find(free);
    older.ifPresent(column -> use("", column));
    Shape seen =
        older
            .map(column -> column.shape().with(Trait.VOLATILE, false).withDoubtsOf(shape))
            .orElse(shape);
    facts.output = current().insert(position, created(free, seen));
    facts.touched.add(Names.key(free));
  }

  /** Changes a field's value or any of its metadata in place. Declare the read too, if any. */
  public void overwrite(String name, Shape shape) {
    Column old = require(step.resolve(name));
    step.part().rewritten.add(old.value());
    replace(old, created(old.name(), shape));
  }

  private void replace(Column old, Column column) {
    facts.output = current().replace(old.name(), column);
    facts.touched.add(old.key());
    facts.overwrites = true;
  }

  /**
   * Changes a field's metadata and no value. Other steps must keep their side of this one if that
   * makes a difference. Case and collation have no effect on other types than text, until a step
   * makes text of them.
   */
  public void stamp(Column column, UnaryOperator<Shape> flags) {
    Column old = find(current(), column.name());
    Shape shape = flags.apply(old.shape());
    Set<Aspect> idle = EnumSet.of(Aspect.FILE_MASK);
    if (!old.type().mayBeText()) {
      idle.add(Aspect.COLLATION);
    }
    Value value = old.value();
    if (shape.differenceTo(old.shape(), idle).isPresent() || hasTwin(old)) {
      value = new Value(step.name(), old.name());
      replace(old, new Column(old.name(), shape.asItIs(), value));
    }
    facts.restamps.add(new Restamp(old, value, flags));
  }

  /** Whether another field holds the same value, with metadata of its own. */
  public boolean hasTwin(Column column) {
    return current().columns().stream()
        .anyMatch(other -> other.value().equals(column.value()) && !other.equals(column));
  }

  /** Turns a lazy field into a converted one with the same value and metadata. */
  public void convert(Column column) {
    if (column.shape().has(Shape.Trait.LAZY)) {
      Column now = find(current(), column.name());
      facts.converted.add(column.value());
      if (hasTwin(now)) {
        stamp(now, shape -> shape.with(Trait.LAZY, false));
        return;
      }
      facts.output = current().replace(now.name(), now.shaped(now.shape().with(Trait.LAZY, false)));
      facts.restamps.add(new Restamp(now, now.value(), shape -> shape.with(Trait.LAZY, false)));
    }
  }

  /** Gives a field another name and leaves the rest of it alone. */
  public void rename(String name, String newName) {
    Column old = require(step.resolve(name));
    String free = step.resolve(newName);
    if (!old.key().equals(Names.key(free)) && current().lists(free)) {
      step.notUnderstood("it renames a field to a second " + Names.quote(free));
    } else if (!old.name().equals(free) || current().isOpen()) {
      // In an open schema an unlisted field may have the new name already.
      boolean contested = !old.key().equals(Names.key(free)) && current().find(free).isPresent();
      facts.output =
          current().replace(old.name(), contested ? created(free, Shape.UNKNOWN) : old.named(free));
      facts.touched.add(old.key());
      facts.touched.add(Names.key(free));
    }
  }

  public void remove(String name) {
    Column old = require(step.resolve(name));
    facts.output = current().without(old.name());
    facts.touched.add(old.key());
    facts.removesFields = true;
  }

  /**
   * Keeps only these columns, in this order. Take them from {@link #require} or {@link #read}, and
   * rename them with {@link Column#named}. Passing a field on is not reading it.
   */
  public void keepOnly(List<Column> kept, Carrier carrier) {
    for (Column column : kept) {
      facts.mentioned.add(column.value());
      Optional<Column> old = current().holding(column.value());
      if (old.isPresent() && !old.get().name().equals(column.name())) {
        facts.touched.add(old.get().key());
        facts.touched.add(column.key());
      }
    }
    facts.output = Schema.of(kept);
    facts.carrier = carrier;
    if (facts.output.hasDuplicateNames()) {
      step.notUnderstood("it gives two fields one name");
    }
  }

  /**
   * The step adds fields that the file does not list, such as the columns of a query. If a profile
   * saw them they become known. The shape is that of the unlisted fields of a source.
   */
  public void appendUnlisted(Shape shape) {
    Optional<List<Column>> observed = step.surroundings.observedColumns();
    int known = current().columns().size();
    if (observed.isPresent() && !current().isOpen() && observed.get().size() >= known) {
      for (Column column : observed.get().subList(known, observed.get().size())) {
        append(column.name(), column.shape());
      }
      facts.learntFromProfile = true;
      // They were found by position, so the number of input fields must stay as it was.
      sensitiveTo(name -> known > 0);
    } else if (known == 0 && !current().isOpen()) {
      facts.output = Schema.open(step.name(), shape);
    } else {
      facts.output = current().opened(step.name());
      step.staysPut("the fields that it adds are not in the file");
    }
  }

  /** Adds a field whose type only a database knows, unless a profile saw it. */
  public void appendUntyped(String wanted, Function<FieldType, Shape> shapeOfType) {
    String name = claim(wanted);
    Optional<FieldType> seen =
        step.surroundings
            .observedColumns()
            .flatMap(columns -> Schema.of(columns).find(name))
            .map(Column::type);
    facts.learntFromProfile |= seen.isPresent();
    append(name, shapeOfType.apply(seen.orElse(FieldType.UNKNOWN)));
  }

  /** Starts from other columns than the main input's, as a join or a source with inputs does. */
  public void startFrom(Schema schema) {
    facts.output = schema;
    facts.rebuildsRow = true;
  }

  /**
   * Starts from the columns of several inputs side by side, as a join writes them. A name that is
   * taken gets the first free suffix of _1, _2 and so on.
   */
  public void startFromAll(List<Schema> sides) {
    Map<Value, Integer> holders = new HashMap<>();
    for (Schema side : sides) {
      side.columns().stream()
          .map(Column::value)
          .distinct()
          .forEach(value -> holders.merge(value, 1, Integer::sum));
    }
    boolean anyOpen = sides.stream().anyMatch(Schema::isOpen);
    boolean varies = sides.stream().anyMatch(side -> side.mayHave(Shape.Trait.VOLATILE));
    Schema row =
        anyOpen
            ? Schema.open(step.name(), Shape.UNKNOWN.with(Shape.Trait.VOLATILE, varies))
            : Schema.EMPTY;
    for (Schema side : sides) {
      for (Column column : side.columns()) {
        String name = column.name();
        for (int suffix = 1; row.lists(name); suffix++) {
          name = column.name() + "_" + suffix;
        }
        // After a split, two sides can hold one value, each for another row.
        boolean shared = anyOpen || holders.getOrDefault(column.value(), 0) > 1;
        if (shared) {
          facts.mentioned.add(column.value());
        }
        Column joined = shared ? created(name, column.shape().asItIs()) : column.named(name);
        row = row.insert(row.columns().size(), joined);
      }
      if (side.isOpen()) {
        // Any name of a later side may be taken by now.
        break;
      }
    }
    startFrom(row);
  }

  private Column created(String name, Shape shape) {
    Value value = new Value(step.name(), name);
    step.part().writes.add(value);
    return new Column(name, shape, value);
  }
}
