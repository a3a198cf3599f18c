package flowopt.differential.draft;

import flowopt.differential.Dice;
import java.util.ArrayList;
import java.util.List;

/** The rows of one input in each data set. An empty cell is null. */
public final class Table {
  public static final Field ID = new Field("ident", Domain.WHOLE);

  /** It is "N" in the rows that hold awkward values. */
  public static final Field SOUND = new Field("sound", Domain.WORD);

  public final List<Field> columns;

  /** Whether it is larger in {@link DataSet#LARGE}. Not both sides of a join are. */
  public boolean grows;

  /** If there are any, every data set has one row for each, as its first value. */
  public List<String> keys = List.of();

  /** Whether half of the rows are copies of the others. */
  public boolean repeats;

  /** Whether some numbers do not parse. */
  public boolean garbled;

  private final Draft draft;
  private final int count;
  private final long seed;

  public Table(Draft draft, List<Field> columns, int count) {
    this.draft = draft;
    this.columns = List.copyOf(columns);
    this.count = count;
    seed = draft.dice.seed();
  }

  public List<List<String>> rows(DataSet set) {
    Dice dice = new Dice(seed + (set == DataSet.SWAPPED ? DataSet.TODAY : set).ordinal());
    int size = keys.isEmpty() ? size(set, dice) : keys.size();
    int usual = dice.oneOf(0, 0, 8, 20);
    List<Integer> nulls = columns.stream().map(column -> dice.percent(3) ? 100 : usual).toList();
    boolean padded = draft.has(Quirk.TRIMS);
    Dice swaps = new Dice(~seed);
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      if (repeats && i > 0 && dice.percent(50)) {
        rows.add(dice.between(0, i), dice.pick(rows));
        continue;
      }
      boolean sound = !columns.contains(SOUND) || dice.percent(80);
      List<String> row = new ArrayList<>();
      for (Field column : columns) {
        String value = dice.percent(nulls.get(row.size())) ? "" : dice.pick(column.domain().values);
        value = !sound && dice.percent(70) ? awkward(column, dice) : value;
        value = set == DataSet.SWAPPED ? swapped(column, value, swaps) : value;
        value = padded ? padded(column, value, dice) : value;
        value = column.equals(ID) ? Integer.toString(i + 1) : value;
        value = column.equals(SOUND) ? (sound ? "Y" : "N") : value;
        row.add(row.isEmpty() && !keys.isEmpty() ? keys.get(i) : value);
      }
      rows.add(row);
    }
    return rows;
  }

  private int size(DataSet set, Dice dice) {
    return switch (set) {
      case TODAY, SWAPPED -> count;
      case LARGE -> grows ? count * draft.growth : count;
      case SPARSE -> Math.min(count, grows ? dice.oneOf(0, 1, 1, 1, 2, 3) : dice.oneOf(0, 0, 1, 3));
      case EMPTY -> 0;
    };
  }

  private String awkward(Field column, Dice dice) {
    return garbled && column.name().equals("grade") ? "x" : dice.oneOf("", column.domain().awkward);
  }

  private static String padded(Field column, String value, Dice dice) {
    String pattern = dice.oneOf("%s", "%s", "%s", " %s", " %s", "%s ");
    return column.domain().takesBlanks() && !value.isEmpty() ? pattern.formatted(value) : value;
  }

  private static String swapped(Field column, String value, Dice dice) {
    if (value.isEmpty()) {
      return dice.pick(column.domain().values);
    }
    return dice.percent(25) ? "" : value;
  }
}
