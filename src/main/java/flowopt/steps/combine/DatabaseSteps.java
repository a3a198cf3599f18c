package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Fields;
import flowopt.steps.Handover;
import flowopt.steps.Variant;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.source.SqlDialect;
import flowopt.steps.source.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The steps that look each row up in a database, which may refuse any value. */
final class DatabaseSteps {
  private static final String MAY_REFUSE = "the database may refuse a value";

  /** No quotes, constant or expression, and no name that a database gives to a hidden column. */
  private static final Pattern PLAIN_COLUMN =
      Pattern.compile(
          "(?i)(?!(_?rowid_?|rownum|ora_rowscn|sysdate|systimestamp|(table)?oid|ctid|[cx](min|max))$)"
              + "[\\p{L}_][\\p{L}\\w $#]*");

  private DatabaseSteps() {}

  static void lookup(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    step.readsTable(xml.text("lookup/table"));
    step.canThrow(MAY_REFUSE);
    List<Column> keys = new ArrayList<>();
    for (Element key : xml.all("lookup/key")) {
      String condition = key.text("condition").toUpperCase(Locale.ROOT);
      readKey(step, key.at("name"), !condition.matches("IS (NOT )?NULL")).ifPresent(keys::add);
      readKey(step, key.at("name2"), condition.equals("BETWEEN")).ifPresent(keys::add);
    }
    // Kettle 9.5 gives a value the type of its column, whatever the file says.
    for (Element value : xml.all("lookup/value")) {
      step.fields()
          .appendUntyped(outputName(value, "rename", "name"), type -> shapeOf(xml, value, type));
    }
    declareListedValues(step);
    declareCache(step);
    declareEarlierRows(step, keys);
    if (xml.flag("lookup/eat_row_on_failure")) {
      step.rows().drops();
    }
  }

  /**
   * Kettle lists only the values that it finds by name in a {@code SELECT *} of the table. Most
   * databases can hide a column of any name from that.
   */
  private static void declareListedValues(Declaration step) {
    List<String> listed = new ArrayList<>();
    List<Element> values = step.xml().all("lookup/value");
    boolean showsAll = SqlDialect.of(databaseOf(step)) == SqlDialect.POSTGRESQL;
    for (Element value : values) {
      if (showsAll && PLAIN_COLUMN.matcher(value.text("name")).matches()) {
        listed.add(outputName(value, "rename", "name"));
      }
    }
    if (listed.size() < values.size()) {
      step.declaresOnly(listed);
    }
  }

  /** What the step remembers of one row can change its answer for a later one. */
  private static void declareEarlierRows(Declaration step, List<Column> keys) {
    Element xml = step.xml();
    boolean loadsAll = xml.flag("cache") && xml.flag("cache_load_all");
    boolean asksForEachRow =
        !loadsAll
            || xml.all("lookup/key").stream()
                .anyMatch(key -> key.text("condition").equalsIgnoreCase("LIKE"));
    String database = databaseOf(step);
    if (asksForEachRow && SqlDialect.mayBeSqlite(database)) {
      String reason = "the first answer of SQLite decides the types of all the others";
      step.rows()
          .dependsOnSequence(
              SqlDialect.of(database) == SqlDialect.SQLITE
                  ? reason
                  : "its connection may be to SQLite, and " + reason);
    }
    if (xml.flag("cache") && !loadsAll) {
      keys.forEach(key -> declareCachedKey(step, key));
    }
  }

  /** The cache takes keys for one if they compare equal and their hash codes happen to agree. */
  private static void declareCachedKey(Declaration step, Column key) {
    Shape shape = key.shape();
    if (key.type().mayBeText() && !shape.with(Trait.DESCENDING, false).comparesPlainly()) {
      step.rows().dependsOnSequence("its cache can take keys for equal that differ in case");
    } else if (shape.mayHoldNanoseconds()) {
      step.rows().dependsOnSequence("its cache can take dates of one millisecond for equal");
    }
  }

  private static String databaseOf(Declaration step) {
    return step.variables().settled(step.database()).orElse(step.database());
  }

  /** A default is parsed as the type that the file says. */
  private static Shape shapeOf(Element xml, Element value, FieldType type) {
    boolean fits = value.text("default").isEmpty() || type == FieldType.named(value.text("type"));
    Shape shape = Shape.of(fits ? type : FieldType.UNKNOWN);
    return xml.flag("cache") && xml.number("cache_size", 0) <= 0 ? shape.shared() : shape;
  }

  /** A cache that loads the whole table sends another query, so it stays a setting of its own. */
  private static void declareCache(Declaration step) {
    Element xml = step.xml();
    if (xml.flag("cache") && xml.flag("cache_load_all")) {
      step.keeps("its table");
      return;
    }
    step.setsAside(xml.at("cache"), xml.at("cache_load_all"), xml.at("cache_size"));
    if (xml.flag("cache")) {
      step.worksInMode("cached " + xml.number("cache_size", 0));
      step.keeps("one result for each of its keys");
    } else if (xml.all("lookup/key").stream().allMatch(key -> key.text("condition").equals("="))) {
      // Kettle caches nothing for other conditions, and copies all keys to evict one.
      step.offers(
          Variant.CACHED,
          lookup -> lookup.with("cache", "Y").with("cache_load_all", "N").with("cache_size", "0"));
    }
  }

  /** A field that the condition does not need is still bound to the query if it exists. */
  private static Optional<Column> readKey(Declaration step, Element tag, boolean needed) {
    String name = tag.text();
    if (!needed && (name.isEmpty() || !step.fields().current().find(name).isPresent())) {
      step.fields().sensitiveTo(name::equalsIgnoreCase);
      return Optional.empty();
    }
    Column key = step.fields().read(tag);
    step.fields().ignoresObjectOf(key, FieldType.UNKNOWN);
    return Optional.of(key);
  }

  static void join(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    // A row without a partner goes on as it came.
    step.fields().areHandedOver(xml.flag("outer_join") ? Handover.MAY_COPY : Handover.ROW_COPIED);
    step.fields().ignores(Aspect.IDENTITY);
    if (SqlText.declare(step, xml.text("sql"), xml.flag("replace_vars")).isVolatile()) {
      step.isVolatile();
    }
    step.canThrow(MAY_REFUSE);
    step.fields().readEach(xml.all("parameter/field"), "name");
    step.fields().appendUnlisted(Shape.of(FieldType.UNKNOWN));
    if (!xml.flag("outer_join")) {
      step.rows().drops();
    }
    if (xml.number("rowlimit", 0) != 1) {
      step.rows().multiplies();
    }
  }

  static void dimension(Declaration step) {
    Element xml = step.xml();
    Fields fields = step.fields();
    step.readsTable(xml.text("table"));
    if (xml.flag("update")) {
      step.writesTable(xml.text("table"));
    }
    step.canThrow(MAY_REFUSE);
    step.staysPut("it converts every field and resets its trimming");
    step.rows().dependsOnSequence("it keeps the versions that earlier rows found or made");
    fields.readAll();
    for (Column column : fields.current().columns()) {
      fields.overwrite(column.name(), column.shape().with(Trait.LAZY, false));
    }
    fields.append(
        outputName(xml, "fields/return/rename", "fields/return/name"), Shape.of(FieldType.INTEGER));
    if (!xml.flag("update")) {
      xml.all("fields/field")
          .forEach(field -> fields.appendUntyped(outputName(field, "name", "lookup"), Shape::of));
    }
  }

  static void combination(Declaration step) {
    Element xml = step.xml();
    step.writesTable(xml.text("table"));
    step.canThrow(MAY_REFUSE);
    step.rows().dependsOnSequence("it numbers new combinations as they come");
    List<Column> keys = step.fields().readEach(xml.all("fields/key"), "name");
    step.fields().append(xml.text("fields/return/name"), Shape.of(FieldType.INTEGER));
    if (xml.flag("replace")) {
      keys.stream().map(Column::name).distinct().forEach(step.fields()::remove);
    }
  }

  /** The text at the first path, or at the second if that is empty. */
  static String outputName(Element xml, String preferred, String fallback) {
    return xml.text(xml.text(preferred).isEmpty() ? fallback : preferred);
  }
}
