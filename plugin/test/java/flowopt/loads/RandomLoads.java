package flowopt.loads;

import static flowopt.differential.Xml.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import flowopt.databases.Dbms;
import flowopt.differential.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Makes up the load of a seed. Consecutive seeds go through the steps in turn. */
final class RandomLoads {
  /** Which tables the steps of a chain use. */
  private enum Shape {
    ONE_STEP,
    OWN_TABLES,
    /** A lookup must find what the step before it has just written. */
    READS_BACK
  }

  private final Dice dice;
  private final Recipe recipe;
  private final Shape shape;
  private final Plot plot;
  private final List<Table> tables = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  private RandomLoads(long seed, List<Dbms> engines) {
    dice = new Dice(seed);
    recipe = Recipe.values()[Math.floorMod(seed, Recipe.values().length)];
    Dbms dbms = dice.pick(engines);
    boolean plainWriter = recipe.name().matches("INSERT_UPDATE|UPDATE|DELETE|TABLE_OUTPUT");
    shape =
        dice.percent(88) || dbms.isFurther()
            ? Shape.ONE_STEP
            : plainWriter && dice.percent(50) ? Shape.READS_BACK : Shape.OWN_TABLES;
    int rows =
        dice.percent(5)
            ? dice.between(0, 3)
            : dice.percent(94) ? dice.between(60, 290) : dice.between(1000, 2600);
    boolean distinct = shape == Shape.READS_BACK || dice.percent(20);
    int keys = distinct ? rows : dice.oneOf(1, 8, rows / 4, rows / 2, rows, rows, 2 * rows);
    plot =
        new Plot(
            dice,
            dbms,
            shape != Shape.READS_BACK && dice.percent(shape == Shape.ONE_STEP ? 65 : 20),
            rows,
            Math.max(1, Math.min(keys, 2600)),
            distinct,
            dice.oneOf(0, 0, 0, 0, 0, 1, 2, 2, rows / 8),
            dice.oneOf(10, 30, 90),
            new TreeSet<>());
  }

  static Load of(long seed, List<Dbms> engines) {
    return new RandomLoads(seed, engines).load(seed);
  }

  private Load load(long seed) {
    if (plot.failures() > 0) {
      plot.note("bad rows");
    }
    addSteps();
    boolean alone = shape == Shape.ONE_STEP;
    boolean shared = shape == Shape.READS_BACK || dice.percent(alone ? 5 : 25);
    if (shared) {
      plot.note("one transaction");
    }
    Wire wire = Wire.random(plot);
    // In one transaction, whether a step's error spoils another's row is a race.
    boolean mayReject = alone ? recipe.takesErrorHop() : !shared;
    String errorHop =
        mayReject
                && plot.has(
                    "error hop",
                    recipe == Recipe.COMBINATION || recipe == Recipe.TABLE_OUTPUT ? 12 : 35)
            ? limits()
            : null;
    int copies = alone && recipe.onlyReads() && !shared && plot.has("copies", 8) ? 2 : 1;
    List<Column> fields = tables.stream().flatMap(table -> table.fields().stream()).toList();
    boolean lazy = plot.has("lazy", 12);
    return new Load(
        seed,
        plot.dbms(),
        plot.hostile(),
        plot.traits(),
        tables.stream().flatMap(table -> table.script().stream()).toList(),
        fields.stream()
            .map(it -> it.field() + ":" + it.fieldType() + (lazy && canBeLazy(it) ? ":lazy" : ""))
            .collect(joining(" ")),
        numbers().stream().map(n -> row(fields, n, lazy)).toList(),
        pauses(),
        wire,
        tags("size_rowset", dice.percent(80) ? 10_000 : dice.oneOf(50, 50, 12, 3))
            + tags("unique_connections", shared),
        steps,
        copies,
        errorHop,
        alone && copies == 1 ? event() : Event.NONE);
  }

  private void addSteps() {
    add(recipe);
    if (shape == Shape.READS_BACK) {
      plot.note("reads back");
      Table table = tables.get(0);
      steps.add(new Step(Recipe.LOOKUP, Readers.lookupIn(table, Conditions.equalKeys(table))));
    } else if (shape == Shape.OWN_TABLES) {
      plot.note("chain");
      for (int more = dice.between(1, 2); more > 0; more--) {
        add(dice.oneOf(Recipe.values()));
      }
    }
  }

  private void add(Recipe next) {
    Table table = new Table(plot, tables.size() + 1);
    tables.add(table);
    steps.add(next.on(table));
  }

  private String limits() {
    return !plot.has("limit on error rows", 20)
        ? ""
        : dice.percent(50)
            ? tags("max_errors", dice.between(1, 5))
            : tags("max_pct_errors", dice.between(2, 30), "min_pct_rows", dice.between(5, 40));
  }

  private List<Integer> numbers() {
    List<Integer> numbers = new ArrayList<>();
    IntStream.range(0, plot.rows())
        .forEach(i -> numbers.add(plot.distinctKeys() ? i : dice.between(0, plot.keyCount() - 1)));
    if (dice.percent(25)) {
      Collections.sort(numbers);
      return numbers;
    }
    return dice.shuffled(numbers);
  }

  private static boolean canBeLazy(Column field) {
    return field.fieldType().matches("String|Integer");
  }

  private Object[] row(List<Column> fields, int number, boolean lazy) {
    Object[] row = new Object[fields.size()];
    for (int i = 0; i < row.length; i++) {
      Column field = fields.get(i);
      row[i] = field.streamed().apply(number);
      if (lazy && canBeLazy(field) && row[i] != null) {
        boolean garbled = plot.hostile() && dice.percent(25) && plot.failsHere();
        row[i] = (garbled ? "?" : row[i].toString()).getBytes(UTF_8);
      }
    }
    return row;
  }

  private Set<Integer> pauses() {
    Set<Integer> pauses = new HashSet<>();
    if (plot.has("slow source", 15)) {
      IntStream.range(0, 12).forEach(i -> pauses.add(dice.between(0, plot.rows())));
    }
    return pauses;
  }

  private Event event() {
    int row = dice.between(1, Math.max(1, plot.rows()));
    // Emptying a table locks other sessions out of it, and so does any write in the further
    // engines.
    boolean watchable = plot.rows() < 300 && lacks("truncates") && !plot.dbms().isFurther();
    // A watcher sees only the states between rows, and a cut must leave one of those.
    boolean cuttable =
        watchable
            && plot.dbms().hasServer()
            && lacks("no transactions", "row trigger", "ignores errors", "pool")
            && lacks("query with effects")
            && (recipe != Recipe.DIMENSION_UPDATE || lacks("commits each write"));
    if (cuttable && plot.has("cut", 14)) {
      return new Event(Event.Type.CUT, row, dice.between(1, 6));
    }
    if (plot.has("stop", 12)) {
      return new Event(
          dice.oneOf(Event.Type.STOP, Event.Type.STOP_FROM_OUTSIDE, Event.Type.SAFE_STOP), row, 0);
    }
    return watchable && plot.has("watched", recipe.onlyReads() ? 0 : 20) ? Event.WATCH : Event.NONE;
  }

  private boolean lacks(String... traits) {
    return Collections.disjoint(plot.traits(), List.of(traits));
  }
}
