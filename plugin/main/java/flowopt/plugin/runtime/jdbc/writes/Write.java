package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.Column;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One INSERT, UPDATE or DELETE of the step. */
public final class Write {
  public final WriteStatement target;
  public final List<Parameter> values;

  /** The group of keys that all its rows belong to, before and after, if that is known. */
  private @Nullable Object group;

  /** The step's, once the write is put off. */
  Object state = "";

  private final boolean mayCollide;

  public Write(WriteStatement target, List<Parameter> values) {
    this.target = target;
    this.values = values;
    boolean collides = false;
    for (Column column : target.assigned) {
      collides |= column.isConstrained() && !inserts() && keptValue(column) == null;
    }
    mayCollide = collides;
  }

  static void oneByOne(List<Write> writes) {
    for (Write write : writes) {
      try {
        Parameter.bind(write.values, write.target.statement);
        write.target.statement.executeUpdate();
      } catch (SQLException e) {
        throw new LateFailure(write, e);
      }
    }
  }

  public void belongsTo(@Nullable Object keys) {
    group = keys;
  }

  public boolean inserts() {
    return target.change.inserts();
  }

  boolean sharesStatementWith(Write other) {
    return target.equals(other.target);
  }

  public boolean assigns(Column column) {
    return target.assigned.contains(column);
  }

  /** What that column equals in each of its rows, both before and after. */
  public @Nullable Parameter keptValue(Column column) {
    int assigned = target.assigned.indexOf(column);
    Integer tested = target.equalities.get(column);
    if (tested == null) {
      return inserts() && assigned >= 0 ? values.get(assigned) : null;
    }
    Parameter value = values.get(tested);
    return assigned < 0 || values.get(assigned).equals(value) ? value : null;
  }

  /** As {@link #keptValue}, for a whole number in a column of numbers. */
  public @Nullable Long keptNumber(Column column) {
    Parameter value = keptValue(column);
    return value != null
            && value.kind == Parameter.Kind.LONG
            && column.isExactNumber()
            && !column.isComputed()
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
