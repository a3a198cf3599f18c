package flowopt.steps.field;

import flowopt.ktr.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns on a hop. An open schema has further columns that the file does not list, as after a
 * Table input: any name may be one of them, and the listed ones have no known position.
 */
public final class Schema {
  public static final Schema EMPTY = of(Collections.emptyList());

  private final List<Column> columns;
  private final @Nullable Column unlisted;
  private final Set<String> absent;
  private @Nullable Boolean duplicates;

  private Schema(List<Column> columns, @Nullable Column unlisted, Set<String> absent) {
    this.columns = Collections.unmodifiableList(columns);
    this.unlisted = unlisted;
    this.absent = absent;
  }

  public static Schema of(List<Column> columns) {
    return new Schema(new ArrayList<>(columns), null, Collections.emptySet());
  }

  /** Unlisted columns of the given shape, written by the named step. */
  public static Schema open(String stepName, Shape shape) {
    Column unlisted = new Column("", shape.madeBy(Names.key(stepName)), new Value(stepName, ""));
    return new Schema(Collections.emptyList(), unlisted, Collections.emptySet());
  }

  public boolean isOpen() {
    return unlisted != null;
  }

  /** All columns in order, or of an open schema those that some step has named. */
  public List<Column> columns() {
    return columns;
  }

  /** The column that Kettle would find: the first with this name, ignoring case. */
  public Optional<Column> find(String name) {
    String key = Names.key(name);
    for (Column column : columns) {
      if (column.key().equals(key)) {
        return Optional.of(column);
      }
    }
    return unlisted == null || absent.contains(key)
        ? Optional.empty()
        : Optional.of(
            new Column(name, unlisted.shape(), new Value(unlisted.value().stepKey(), name)));
  }

  /** The column that holds a value, under whatever name. */
  public Optional<Column> holding(Value value) {
    for (Column column : columns) {
      if (column.value().equals(value)) {
        return Optional.of(column);
      }
    }
    return isOpen()
        ? find(value.fieldKey()).filter(c -> c.value().equals(value))
        : Optional.empty();
  }

  /** The keys of the names that no unlisted column has, since a step took them away. */
  public Set<String> absent() {
    return Collections.unmodifiableSet(absent);
  }

  /** Whether a column with this name is certain to exist. */
  public boolean lists(String name) {
    return indexOf(name) >= 0;
  }

  /** The position among {@link #columns}, or -1. */
  public int indexOf(String name) {
    String key = Names.key(name);
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).key().equals(key)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether two columns share a name, so that a name does not say which is meant. */
  public boolean hasDuplicateNames() {
    if (duplicates == null) {
      Set<String> keys = new HashSet<>();
      duplicates = !columns.stream().allMatch(column -> keys.add(column.key()));
    }
    return duplicates;
  }

  /** Whether any column, listed or not, may have the trait. */
  public boolean mayHave(Shape.Trait trait) {
    for (Column column : columns) {
      if (column.shape().has(trait)) {
        return true;
      }
    }
    return unlisted != null && unlisted.shape().has(trait);
  }

  public Schema insert(int position, Column column) {
    List<Column> changed = new ArrayList<>(columns.size() + 1);
    changed.addAll(columns);
    changed.add(position, column);
    Schema longer = new Schema(changed, unlisted, absent);
    longer.duplicates = hasDuplicateNames() || lists(column.name());
    return longer;
  }

  public Schema map(UnaryOperator<Column> change) {
    List<Column> changed = new ArrayList<>(columns);
    changed.replaceAll(change);
    Schema schema = new Schema(changed, unlisted, absent);
    schema.duplicates = duplicates;
    return schema;
  }

  /** Puts a column in the place of the one with the given name. */
  public Schema replace(String name, Column column) {
    int position = indexOf(name);
    return without(name).insert(position < 0 ? columns.size() : position, column);
  }

  public Schema without(String name) {
    List<Column> changed = new ArrayList<>(columns);
    int position = indexOf(name);
    if (position >= 0) {
      changed.remove(position);
    }
    if (unlisted == null) {
      return new Schema(changed, null, absent);
    }
    Set<String> gone = new HashSet<>(absent);
    gone.add(Names.key(name));
    return new Schema(changed, unlisted, gone);
  }

  /** These columns, followed by unlisted ones of a shape that is not known. */
  public Schema opened(String stepName) {
    return unlisted != null
        ? new Schema(columns, unlisted.shaped(Shape.UNKNOWN), Collections.emptySet())
        : new Schema(columns, open(stepName, Shape.UNKNOWN).unlisted, absent);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Schema)) {
      return false;
    }
    Schema that = (Schema) other;
    return this == that
        || (columns.equals(that.columns)
            && Objects.equals(unlisted, that.unlisted)
            && absent.equals(that.absent));
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  /** The names, such as {@code "id, name"}; an open schema starts with {@code "..."}. */
  @Override
  public String toString() {
    List<String> names = new ArrayList<>();
    if (isOpen()) {
      names.add("...");
    }
    columns.forEach(column -> names.add(column.name()));
    return String.join(", ", names);
  }
}
