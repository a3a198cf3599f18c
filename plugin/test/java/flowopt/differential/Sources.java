package flowopt.differential;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Random tables, behind each kind of source. */
final class Sources {
  private static final List<Field> COLUMNS =
      List.of(
          new Field("region", Domain.WORD),
          new Field("Label", Domain.WORD),
          new Field("digits", Domain.DIGITS),
          new Field("items", Domain.LIST),
          new Field("stamp", Domain.STAMP),
          new Field("qty", Domain.WHOLE),
          new Field("grade", Domain.WHOLE),
          new Field("price", Domain.REAL),
          new Field("money", Domain.DECIMAL),
          new Field("moment", Domain.DAY),
          new Field("active", Domain.FLAG));
  private static final Field ID = new Field("ident", Domain.WHOLE);
  private static final Field SOUND = new Field(Pipe.SOUND, Domain.WORD);

  private final Draft draft;
  private final Dice settings;
  private final List<Field> columns;
  private final List<List<String>> rows = new ArrayList<>();

  /** Whether a file spells each value as its field's mask does. */
  private boolean canonical;

  private Sources(Draft draft, Dice settings, List<Field> columns) {
    this.draft = draft;
    this.settings = settings;
    this.columns = columns;
  }

  /** Equal dice give equal layouts, with other rows. */
  static Pipe main(Draft draft, Dice dice) {
    List<Field> columns = new ArrayList<>(COLUMNS);
    columns.removeIf(column -> !column.name().matches("region|qty") && dice.percent(35));
    columns.addAll(List.of(ID, SOUND));
    Pipe pipe = of(draft, dice, dice.shuffled(columns), draft.dice.between(15, 40));
    if (pipe.lazy && dice.percent(50)) {
      pipe.guard();
    }
    return pipe;
  }

  static Pipe of(Draft draft, Dice dice, List<Field> columns, int count) {
    return of(draft, dice, columns, count, List.of());
  }

  /** One row for each of these values of the first column. */
  static Pipe keyed(Draft draft, Dice dice, List<Field> columns, List<String> keys) {
    return of(draft, dice, columns, keys.size(), keys);
  }

  /** Each row twice or more, in mixed order. The first column tells the distinct ones apart. */
  static Pipe repeating(Draft draft, Dice dice) {
    Sources source =
        new Sources(
            draft,
            dice,
            List.of(ID, COLUMNS.get(0), COLUMNS.get(1), new Field("qty", Domain.WHOLE), SOUND));
    source.fill(10, false);
    List<List<String>> distinct = List.copyOf(source.rows);
    for (int i = 0; i < distinct.size(); i++) {
      source.rows.add(draft.dice.between(0, source.rows.size()), draft.dice.pick(distinct));
    }
    Draft.Node node = dice.percent(50) ? source.csv(false) : source.grid();
    draft.sourceRows.put(node.name, source.rows.size());
    return new Pipe(draft, dice, node, source.columns, source.rows.size());
  }

  private static Pipe of(
      Draft draft, Dice dice, List<Field> columns, int count, List<String> keys) {
    Sources source = new Sources(draft, dice, columns);
    int kind = dice.between(1, 10);
    boolean lazy = dice.percent(50);
    boolean csv = kind <= 3;
    boolean garbled = csv && lazy && dice.percent(30);
    source.canonical = csv && !garbled && dice.percent(60);
    source.fill(count, garbled);
    for (int i = 0; i < keys.size(); i++) {
      source.rows.get(i).set(0, keys.get(i));
    }
    Draft.Node node = csv ? source.csv(lazy) : kind <= 5 ? source.query() : source.grid();
    if (csv && !garbled) {
      draft.vouch(node, Fact.CLEAN_INPUT);
    }
    draft.sourceRows.put(node.name, count);
    Pipe pipe = new Pipe(draft, dice, node, columns, count);
    pipe.lazy = csv && lazy;
    return pipe;
  }

  private void fill(int count, boolean unparsable) {
    Dice dice = draft.dice;
    int nulls = dice.oneOf(0, 0, 8, 20);
    for (int i = 1; i <= count; i++) {
      boolean sound = !columns.contains(SOUND) || dice.percent(80);
      List<String> row = new ArrayList<>();
      for (Field column : columns) {
        String value = dice.percent(nulls) ? "" : dice.pick(column.domain().values);
        if (!sound && dice.percent(70)) {
          boolean garbled = unparsable && column.name().equals("grade");
          value = garbled ? "x" : dice.oneOf("", column.domain().awkward);
        }
        value = column.equals(ID) ? Integer.toString(i) : value;
        row.add(column.equals(SOUND) ? (sound ? "Y" : "N") : value);
      }
      rows.add(row);
    }
  }

  private String layout() {
    return fields(
        columns,
        column -> {
          String mask = column.domain().isNumeric() ? settings.oneOf("", "", "0.00", "000") : "";
          String trim = column.domain().isText() && settings.percent(15) ? "both" : "none";
          mask = canonical ? column.domain().mask() : mask;
          trim = canonical ? "none" : trim;
          return tags("name", column.name(), "type", column.type(), "format", mask)
              + tags("length", -1, "precision", -1, "trim_type", trim);
        });
  }

  private Draft.Node grid() {
    String data = each(rows, "line", row -> each(row, "item", value -> value));
    return draft.add("DataGrid", layout() + in("data", data));
  }

  private Draft.Node csv(boolean lazy) {
    String name = "input" + draft.files.size() + ".csv";
    StringBuilder text = new StringBuilder();
    text.append(columns.stream().map(Field::name).collect(Collectors.joining(";", "", "\n")));
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>(row);
      for (int i = 0; canonical && i < cells.size(); i++) {
        cells.set(i, columns.get(i).domain().spell(cells.get(i)));
      }
      text.append(String.join(";", cells)).append('\n');
    }
    draft.files.put(name, text.toString());
    return draft.add(
        "CsvInput",
        tags("filename", "${Internal.Transformation.Filename.Directory}/" + name, "separator", ";")
            + tags("enclosure", "\"", "header", true, "buffer_size", 5000)
            + tags("lazy_conversion", lazy, "encoding", "UTF-8")
            + layout());
  }

  private Draft.Node query() {
    return draft.add("TableInput", Database.USE + tags("sql", Database.select(columns, rows)));
  }
}
