package flowopt.plugin.runtime.jdbc;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One INSERT, UPDATE or DELETE of the step. */
final class Write {
  final Target target;
  final List<Value> values;

  /** The group of keys that all its rows belong to, before and after, if that is known. */
  @Nullable Object group;

  /** The step's, once the write is put off. */
  Object state = "";

  private final boolean mayCollide;

  Write(Target target, List<Value> values) {
    this.target = target;
    this.values = values;
    boolean collides = false;
    for (Column column : target.assigned) {
      collides |= column.constrained && !inserts() && keptValue(column) == null;
    }
    mayCollide = collides;
  }

  static void oneByOne(List<Write> writes) {
    for (Write write : writes) {
      try {
        Value.bind(write.values, write.target.statement);
        write.target.statement.executeUpdate();
      } catch (SQLException e) {
        throw new LateFailure(write, e);
      }
    }
  }

  boolean inserts() {
    return target.change.inserts();
  }

  boolean sharesStatementWith(Write other) {
    return target.equals(other.target);
  }

  boolean assigns(Column column) {
    return target.assigned.contains(column);
  }

  /** What that column equals in each of its rows, both before and after. */
  @Nullable Value keptValue(Column column) {
    int assigned = target.assigned.indexOf(column);
    Integer tested = target.equalities.get(column);
    if (tested == null) {
      return inserts() && assigned >= 0 ? values.get(assigned) : null;
    }
    Value value = values.get(tested);
    return assigned < 0 || values.get(assigned).equals(value) ? value : null;
  }

  /** As {@link #keptValue}, for a whole number in a column of numbers. */
  @Nullable Long keptNumber(Column column) {
    Value value = keptValue(column);
    return value != null
            && value.kind == Value.Kind.LONG
            && column.family == Column.Family.EXACT
            && !column.computed
        ? (Long) value.content
        : null;
  }

  /** Whether the two touch different rows, and neither frees or takes what the other needs. */
  boolean commutesWith(Write other) {
    if (mayCollide || other.mayCollide) {
      return false;
    }
    if (group != null && other.group != null && group != other.group) {
      return true;
    }
    for (Column column : target.equalities.keySet()) {
      Long own = keptNumber(column);
      Long others = other.keptNumber(column);
      if (own != null && others != null && !own.equals(others)) {
        return true;
      }
    }
    return false;
  }
}
