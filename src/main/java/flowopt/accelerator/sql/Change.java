package flowopt.accelerator.sql;

import flowopt.accelerator.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.jspecify.annotations.Nullable;

/** An INSERT, UPDATE or DELETE as Kettle's steps write them: each value is a parameter. */
public final class Change {
  private final Parsed parsed;
  private final List<String> assigned = new ArrayList<>();
  private final Where where;

  private Change(Parsed parsed) throws Refusal {
    this.parsed = parsed;
    require(parsed.tables.size() == 1);
    if (parsed.statement instanceof Insert) {
      List<Column> columns = ((Insert) parsed.statement).getColumns();
      require(columns != null);
      columns.forEach(column -> assigned.add(column.getColumnName()));
      require(String.join("", parsed.words).endsWith(")VALUES" + tuple()));
      where = Where.NONE;
    } else if (parsed.statement instanceof Update) {
      Update update = (Update) parsed.statement;
      for (UpdateSet set : update.getUpdateSets()) {
        require(set.getValues().toString().equals("?"));
        assigned.add(set.getColumn(0).getColumnName());
      }
      where = whereOf(update.getWhere());
    } else {
      require(parsed.statement instanceof Delete);
      where = whereOf(((Delete) parsed.statement).getWhere());
    }
  }

  public static Change parse(String sql) throws Refusal {
    return new Change(new Parsed(sql));
  }

  private Where whereOf(@Nullable Expression clause) throws Refusal {
    Where known = Where.of(clause, assigned.size());
    if (known == null) {
      throw new Refusal(Parsed.NOT_UNDERSTOOD);
    }
    return known;
  }

  private static void require(boolean understood) throws Refusal {
    if (!understood) {
      throw new Refusal(Parsed.NOT_UNDERSTOOD);
    }
  }

  private String tuple() {
    return "(" + String.join(",", Collections.nCopies(assigned.size(), "?")) + ")";
  }

  public String text() {
    return parsed.text;
  }

  /** For an INSERT, the statement that inserts so many rows. */
  public String textFor(int rows) {
    return text() + String.join("", Collections.nCopies(rows - 1, "," + tuple()));
  }

  public boolean inserts() {
    return parsed.statement instanceof Insert;
  }

  public TableName table() {
    return parsed.tables.get(0);
  }

  /** The columns that get the first parameters, in their order. */
  public List<String> assigned() {
    return Collections.unmodifiableList(assigned);
  }

  public Where where() {
    return where;
  }
}
