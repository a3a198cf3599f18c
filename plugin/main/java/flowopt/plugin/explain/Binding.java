package flowopt.plugin.explain;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.Types;
import java.util.Optional;

/** One call that set a parameter of a statement. Its value never leaves the process. */
final class Binding {
  private final Method setter;
  private final Object[] arguments;

  Binding(Method setter, Object[] arguments) {
    this.setter = setter;
    this.arguments = arguments.clone();
  }

  Object value() {
    return String.valueOf(arguments[1]);
  }

  boolean isNull() {
    return setter.getName().equals("setNull") || arguments[1] == null;
  }

  void repeatOn(PreparedStatement statement) throws ReflectiveOperationException {
    setter.invoke(statement, arguments);
  }

  /**
   * The Kettle type to use instead, if the database has to convert a column of this type to
   * compare.
   */
  Optional<String> betterTypeFor(int columnType) {
    Object value = arguments[1];
    boolean floating = value instanceof Double || value instanceof Float;
    switch (columnType) {
      case Types.SMALLINT:
      case Types.INTEGER:
      case Types.BIGINT:
        return Optional.of("Integer").filter(type -> floating || value instanceof BigDecimal);
      case Types.NUMERIC:
      case Types.DECIMAL:
        return Optional.of("BigNumber").filter(type -> floating);
      case Types.CHAR:
      case Types.VARCHAR:
        return Optional.of("String").filter(type -> value instanceof Number);
      default:
        return Optional.empty();
    }
  }
}
