package flowopt.accelerator.sql;

import flowopt.accelerator.Refusal;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.jspecify.annotations.Nullable;

/** A SELECT that only reads, and whose columns do not depend on its parameters. */
public final class Query {
  private final Parsed parsed;
  private final PlainSelect select;
  private final int endOfColumns;
  private final @Nullable Lookup lookup;

  private Query(Parsed parsed) throws Refusal {
    if (!(parsed.statement instanceof PlainSelect) || parsed.tables.isEmpty()) {
      throw new Refusal("its SQL is not one SELECT from tables");
    }
    Purity.check(parsed.words);
    this.parsed = parsed;
    select = (PlainSelect) parsed.statement;
    endOfColumns = endOfColumns(parsed);
    lookup = Lookup.of(select, parsed.tables.get(0));
  }

  public static Query parse(String sql) throws Refusal {
    return new Query(new Parsed(sql));
  }

  /** Where the outermost FROM stands. */
  private static int endOfColumns(Parsed parsed) throws Refusal {
    Deque<Integer> openLists = new ArrayDeque<>();
    int depth = 0;
    int end = -1;
    for (int i = 0; i < parsed.words.size(); i++) {
      String word = parsed.words.get(i);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      if (word.equals("SELECT")) {
        openLists.push(depth);
      } else if (word.equals("?") && !openLists.isEmpty()) {
        throw new Refusal("its SQL has a parameter among the columns that it selects");
      } else if (word.equals("FROM")
          && Objects.equals(openLists.peek(), depth)
          && !parsed.words.get(i - 1).equals("DISTINCT")) {
        openLists.pop();
        end = depth == 0 ? parsed.offsets.get(i) : end;
      }
    }
    if (end < 0) {
      throw new Refusal(Parsed.NOT_UNDERSTOOD);
    }
    return end;
  }

  public String text() {
    return parsed.text;
  }

  /** The same query with one more column, after the others. */
  public String textWith(String column) {
    return text().substring(0, endOfColumns) + ", " + column + " " + text().substring(endOfColumns);
  }

  public int parameters() {
    return Collections.frequency(parsed.words, "?");
  }

  public List<TableName> tables() {
    return Collections.unmodifiableList(parsed.tables);
  }

  public boolean isOrdered() {
    return select.getOrderByElements() != null;
  }

  /** Whether it has an ORDER BY, or only asks one table for equal values. */
  public boolean isOrderedOrByKey() {
    return isOrdered()
        || (lookup != null && lookup.where().terms().stream().allMatch(Term::isEquality));
  }

  /** In upper case, the words that would call a function if the user had one of that name. */
  public Set<String> possibleCalls() {
    Set<String> names = new TreeSet<>();
    for (int i = 1; i < parsed.words.size(); i++) {
      if (parsed.words.get(i).equals("(")) {
        names.add(parsed.words.get(i - 1));
      } else if (parsed.words.get(i - 1).equals(".")) {
        // PostgreSQL reads t.f as f(t).
        names.add(parsed.words.get(i).replace("\"", ""));
      }
    }
    return names;
  }

  public boolean isLimited() {
    return select.getLimit() != null || select.getFetch() != null || select.getOffset() != null;
  }

  /** Whether even a single row may depend on the order in which the table was read. */
  public boolean mayHideTies() {
    return lookup == null || isLimited();
  }

  /** Empty unless it asks one table by plain conditions, with no join and no subquery. */
  public List<Term> termsOnOneTable() {
    Where where = Where.of(select.getWhere(), 0);
    boolean alone = select.getJoins() == null && Collections.frequency(parsed.words, "SELECT") == 1;
    return where == null || !alone ? Collections.emptyList() : where.terms();
  }

  /** Present if it selects plain columns of one table, by plain conditions. */
  public Optional<Lookup> lookup() {
    return Optional.ofNullable(lookup);
  }
}
