package flowopt.accelerator.sql;

import java.util.Collections;
import java.util.Map;
import java.util.function.IntFunction;

/** One of the conditions that AND joins in a WHERE clause. */
public final class Term {
  private final String text;
  private final Map<Integer, String> compared;
  private final boolean equality;

  /** The text has a question mark for each entry of the map, in its order. */
  Term(String text, Map<Integer, String> compared, boolean equality) {
    this.text = text;
    this.compared = Collections.unmodifiableMap(compared);
    this.equality = equality;
  }

  /** The column that each parameter is compared with. A statement's first parameter is 0. */
  public Map<Integer, String> compared() {
    return compared;
  }

  /** Whether it says that one column equals one parameter. A null may also match a null. */
  public boolean isEquality() {
    return equality;
  }

  /** Its SQL for parameters that are not null, each replaced by the given text. */
  public String text(IntFunction<String> parameter) {
    StringBuilder sql = new StringBuilder();
    int from = 0;
    for (int index : compared.keySet()) {
      int mark = text.indexOf('?', from);
      sql.append(text, from, mark).append(parameter.apply(index));
      from = mark + 1;
    }
    return "(" + sql + text.substring(from) + ")";
  }
}
