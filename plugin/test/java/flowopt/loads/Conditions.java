package flowopt.loads;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import java.util.ArrayList;
import java.util.List;

/** The key conditions, which four steps write alike. */
final class Conditions {
  private Conditions() {}

  static String equalKeys(Table table) {
    StringBuilder xml = new StringBuilder();
    table.keys.forEach(key -> xml.append(condition(key, "=", "")));
    return xml.toString();
  }

  /** Mostly equal keys. The further operators are those that only some steps have. */
  static String random(Table table, int otherPercent, String... further) {
    if (table.plot.distinctKeys() || !table.dice.percent(otherPercent)) {
      return equalKeys(table) + onUnwrittenColumns(table);
    }
    List<String> operators = new ArrayList<>(List.of("BETWEEN", "BETWEEN", "<", "<=", ">", ">="));
    operators.addAll(List.of("<>", "=", "=", "IS NULL", "IS NOT NULL", "LIKE"));
    operators.addAll(List.of(further));
    String operator = table.dice.pick(operators);
    Column column = table.dice.percent(60) ? table.key() : table.dice.pick(table.values);
    if (operator.equals("LIKE") && !column.fieldType().equals("String")) {
      operator = "=";
    }
    table.plot.note(operator + (column == table.key() ? " on the key" : " on a value"));
    String upper = "";
    if (operator.equals("BETWEEN")) {
      upper = "upper" + table.number;
      table.furtherFields.add(
          Column.fieldAlone(upper, column.fieldType(), n -> column.streamed().apply(n + 2)));
    }
    boolean alone = column == table.key() || table.dice.percent(40);
    return (alone ? "" : equalKeys(table)) + condition(column, operator, upper);
  }

  private static String onUnwrittenColumns(Table table) {
    StringBuilder xml = new StringBuilder();
    for (Column column : table.plot.distinctKeys() ? List.<Column>of() : table.furtherFields) {
      xml.append(condition(column, "=", ""));
    }
    return xml.toString();
  }

  private static String condition(Column column, String operator, String upper) {
    String field = operator.startsWith("IS") ? "" : column.field();
    return in(
        "key", tags("name", field, "field", column.name(), "condition", operator, "name2", upper));
  }
}
