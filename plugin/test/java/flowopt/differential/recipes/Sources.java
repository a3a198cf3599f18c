package flowopt.differential.recipes;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.AssertedFact;
import flowopt.differential.Dice;
import flowopt.differential.draft.DataSet;
import flowopt.differential.draft.DelimitedText;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import flowopt.differential.draft.Table;
import flowopt.differential.kettle.Kettle;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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

  private final Draft draft;
  private final Dice settings;
  private final Table table;
  private final List<Field> columns;

  /** The decimal mark of each column. */
  private final List<String> marks = new ArrayList<>();

  /** The columns whose format, or class of values, a step could lose or notice. */
  private final List<Field> delicate = new ArrayList<>();

  private boolean lazy;

  private Sources(Draft draft, Dice settings, List<Field> columns, int count) {
    this.draft = draft;
    this.settings = settings;
    this.columns = columns;
    table = new Table(draft, columns, count);
  }

  /** Equal dice give equal layouts, with other rows. */
  static Pipe main(Draft draft, Dice dice) {
    List<Field> columns = new ArrayList<>(COLUMNS);
    columns.removeIf(column -> !column.name().matches("region|qty|moment") && dice.percent(35));
    columns.addAll(List.of(Table.ID, Table.SOUND));
    Sources source = new Sources(draft, dice, dice.shuffled(columns), draft.dice.between(12, 24));
    source.table.grows = true;
    Pipe pipe = source.open(dice.percent(13) ? source.caller() : source.any());
    if (!source.delicate.isEmpty() && dice.percent(75)) {
      pipe.focus = dice.pick(source.delicate);
    }
    if (pipe.lazy && dice.percent(50)) {
      pipe.guard();
    }
    return pipe;
  }

  /** No data set gives it more rows than this. */
  static Pipe of(Draft draft, Dice dice, List<Field> columns, int count) {
    Sources source = new Sources(draft, dice, columns, count);
    return source.open(source.any());
  }

  static Pipe lazy(Draft draft, Dice dice, List<Field> columns, int count) {
    Sources source = new Sources(draft, dice, columns, count);
    return source.open(source.file(true));
  }

  /** One row for each of these values of the first column. */
  static Pipe keyed(Draft draft, Dice dice, List<Field> columns, List<String> keys) {
    Sources source = new Sources(draft, dice, columns, keys.size());
    source.table.keys = keys;
    return source.open(source.any());
  }

  /** Many rows more than once, in mixed order. The first column tells the distinct ones apart. */
  static Pipe repeating(Draft draft, Dice dice) {
    List<Field> columns =
        List.of(Table.ID, COLUMNS.get(0), COLUMNS.get(1), COLUMNS.get(5), Table.SOUND);
    Sources source = new Sources(draft, dice, columns, 20);
    source.table.grows = true;
    source.table.repeats = true;
    return source.open(source.any());
  }

  private Pipe open(Draft.Node node) {
    int rows = table.rows(DataSet.TODAY).size();
    draft.sourceRows.put(node.name, rows);
    Pipe pipe = new Pipe(draft, settings, node, columns, rows);
    pipe.lazy = lazy;
    return pipe;
  }

  private Draft.Node any() {
    int kind = settings.between(1, 20);
    if (kind > 17) {
      return grid();
    } else if (kind > (draft.has(Quirk.QUERIES) ? 2 : 11)
        && columns.stream().map(Field::name).distinct().count() == columns.size()) {
      return query();
    }
    return kind <= 2 ? textFile() : file(settings.percent(40));
  }

  private Draft.Node file(boolean lazily) {
    lazy = lazily;
    table.garbled = lazy && settings.percent(20);
    Draft.Node node = draft.add("CsvInput", csv());
    if (!table.garbled) {
      draft.vouch(node, AssertedFact.CLEAN_INPUT);
    }
    return node;
  }

  private String layout() {
    return fields(
        columns,
        column -> {
          Domain domain = column.domain();
          String mask = settings.oneOf("", domain.mask());
          mask = domain.isNumeric() ? settings.oneOf(mask, mask, "000", "#,##0.0#") : mask;
          String trim = Formats.trim(draft, settings, domain);
          String mark = Formats.decimalMark(draft, settings, domain);
          marks.add(mark.isEmpty() ? draft.site.decimalMark() : mark);
          boolean zoned = domain == Domain.DAY && draft.has(Quirk.ZONES);
          boolean encoded = domain == Domain.WORD && draft.has(Quirk.ENCODINGS);
          boolean trimmed = domain.takesBlanks() && !trim.equals("none");
          if (!column.equals(Table.SOUND) && (trimmed || !mark.isEmpty() || zoned || encoded)) {
            delicate.add(column);
          }
          return tags("name", column.name(), "type", column.type(), "format", mask)
              + tags("length", -1, "precision", -1, "trim_type", trim)
              + Formats.symbols(mark, "");
        });
  }

  /** With the decimal marks of the layout. */
  private List<String> spelt(List<String> row) {
    return IntStream.range(0, row.size())
        .mapToObj(
            i ->
                columns.get(i).domain().isNumeric()
                    ? row.get(i).replace(".", marks.get(i))
                    : row.get(i))
        .toList();
  }

  /** Its rows are part of the flow, and so the same in every data set. */
  private Draft.Node grid() {
    String layout = layout();
    String data =
        each(table.rows(DataSet.TODAY), "line", row -> each(spelt(row), "item", value -> value));
    return draft.add("DataGrid", layout + in("data", data));
  }

  private String csv() {
    String encoding = Formats.encoding(draft, settings);
    return tags("filename", addFile(encoding), "buffer_size", settings.oneOf(5000, 5000, 300))
        + tags("lazy_conversion", lazy)
        + delimited(encoding);
  }

  private Draft.Node textFile() {
    String encoding = Formats.encoding(draft, settings);
    String file =
        tags(
            "name", addFile(encoding), "file_required", true, "type", "CSV", "compression", "None");
    return draft.add(
        "TextFileInput",
        in("file", file)
            + tags("nr_headerlines", 1, "noempty", true, "format", "mixed", "limit", 0)
            + tags("date_format_lenient", settings.percent(70))
            + delimited(encoding));
  }

  private String delimited(String encoding) {
    return tags("separator", ";", "enclosure", "\"", "header", true, "encoding", encoding)
        + layout();
  }

  /** Returns its path. */
  private String addFile(String encoding) {
    String name = draft.inputs.freeName() + ".csv";
    DelimitedText text = DelimitedText.any(draft.dice);
    draft.inputs.addFile(
        name,
        Charset.forName(encoding),
        set -> text.of(columns, table.rows(set).stream().map(this::spelt).toList()));
    return "${DATA}/" + name;
  }

  private Draft.Node query() {
    String name = draft.inputs.freeName();
    String dateType = settings.word("DATE TIMESTAMP");
    draft.inputs.addTable(name, set -> Database.create(name, table, set, dateType));
    columns.stream().filter(column -> column.domain() == Domain.DAY).forEach(delicate::add);
    String list =
        columns.stream().map(column -> '"' + column.name() + '"').collect(Collectors.joining(", "));
    return draft.add(
        "TableInput", Database.USE + tags("sql", "SELECT " + list + " FROM " + name, "limit", 0));
  }

  /** The rows of a job's previous entry. The step declares all of their fields, some or none. */
  private Draft.Node caller() {
    if (draft.inputs.hasFile(Kettle.CALLER)) {
      return draft.add("CsvInput", csv());
    }
    String steps =
        in("step", tags("name", "read", "type", "CsvInput", "copies", 1) + csv())
            + in("step", tags("name", "return", "type", "RowsToResult", "copies", 1));
    String flow =
        in("info", tags("name", "caller") + in("parameters/parameter", tags("name", "DATA")))
            + in("order/hop", tags("from", "read", "to", "return"))
            + steps;
    draft.inputs.addFile(Kettle.CALLER, StandardCharsets.UTF_8, set -> in("transformation", flow));
    int declared = settings.oneOf(0, 0, columns.size() / 2, columns.size());
    return draft.add(
        "RowsFromResult",
        fields(
            columns.subList(0, declared),
            column -> tags("name", column.name(), "type", column.type())));
  }
}
