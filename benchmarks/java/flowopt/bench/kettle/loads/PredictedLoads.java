package flowopt.bench.kettle.loads;

import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;

import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.Processes;
import flowopt.profile.RunnableFlow;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The loads of {@link PredictionBenchmark}, on PostgreSQL. */
record PredictedLoads(TestDatabase database, TestDatabase seen, int rows, Path folder) {
  private static final Path SAMPLE = Path.of("sample-transformations/warehouse").toAbsolutePath();
  private static final String OWN = tags("connection=db, commit=100");

  /** Restoring gives its tables the rows that they had before it ran. */
  record Load(String name, Flow flow, Runnable restore) {}

  List<Load> named(String set) throws Exception {
    return switch (set) {
      case "steps" -> steps();
      case "warehouse" -> warehouse();
      case "others" -> others();
      default -> throw new IllegalArgumentException(set + " is no set of loads");
    };
  }

  /** One database step each. The prices in database-costs.properties were fitted to these. */
  private List<Load> steps() throws IOException {
    List<Load> loads = new ArrayList<>();
    for (LoadCase load : LoadCase.values()) {
      if (!load.isAwkward()) {
        String name = load.name().toLowerCase(Locale.ROOT);
        LoadRun run =
            new LoadRun(load, rows, database, Files.createDirectories(folder.resolve(name)));
        String xml = new String(run.flow(seen, false).toBytes(), StandardCharsets.UTF_8);
        byte[] own =
            xml.replace(">t<", ">of_" + name + "<")
                .replace(" t WHERE", " of_" + name + " WHERE")
                .getBytes(StandardCharsets.UTF_8);
        Runnable restore =
            () -> {
              database.execute("DROP TABLE IF EXISTS of_" + name);
              run.fillTable();
              database.execute(
                  "ALTER TABLE t RENAME TO of_" + name,
                  "ALTER INDEX IF EXISTS t_lookup RENAME TO i_" + name);
            };
        loads.add(new Load(name, Flow.parse(name, own), restore));
      }
    }
    return loads;
  }

  private List<Load> warehouse() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Processes.run(
        folder.resolve("generate.log"),
        java,
        SAMPLE.resolve("GenerateWarehouse.java"),
        rows,
        folder);
    database.execute(Files.readString(SAMPLE.resolve("tables.sql")));
    return List.of(
        sample("products", "TRUNCATE dim_product"),
        sample("customers", "TRUNCATE dim_customer CASCADE"),
        sample("rates", "TRUNCATE exchange_rate"),
        sample("sales", "TRUNCATE fact_sales, dim_order_type"),
        sample("shipments", "UPDATE fact_sales SET shipped_on = NULL, carrier = NULL"),
        sample("cancellations", "SELECT 1"));
  }

  private Load sample(String name, String restore) throws IOException {
    String xml =
        Files.readString(SAMPLE.resolve("load-" + name + ".ktr"))
            .replaceFirst(
                "(?s)<connection>\\s.*?</connection>",
                Matcher.quoteReplacement(seen.connectionXml("warehouse")))
            .replace("${DATA_DIR}", folder.toString());
    return new Load(
        name,
        Flow.parse(name, xml.getBytes(StandardCharsets.UTF_8)),
        () -> database.execute(restore));
  }

  /** Nothing was fitted to these. */
  private List<Load> others() throws IOException {
    Path events = events();
    Supplier<RunnableFlow> from =
        () ->
            new RunnableFlow()
                .xml(seen.connectionXml("db"))
                .csv(
                    "Read",
                    events,
                    "id:Integer day:Integer account:Integer amount:Integer note:String");
    Step owner = Steps.dbLookup("Find owner", "account", "account", "owner");
    String columns = "id bigint PRIMARY KEY, day bigint, account bigint, amount bigint, note text";
    return List.of(
        other(
            "late-filter",
            from.get()
                .add(owner)
                .filter("Last week", "day >= 23")
                .write("Write", folder.resolve("week"))
                .hops("Read > Find owner > Last week > Write"),
            "SELECT 1"),
        other(
            "no-index",
            from.get()
                .filter("Large", "amount >= 600")
                .add(Steps.dbLookup("Find band", "tariff", "amount", "band"))
                .step(
                    "Insert",
                    "TableOutput",
                    tags("connection=db, commit=1000, use_batch=Y, table=banded"))
                .hops("Read > Large > Find band > Insert"),
            "DROP TABLE IF EXISTS banded; CREATE TABLE banded (" + columns + ", band text)"),
        other(
            "script-upsert",
            from.get()
                .add(
                    Steps.script(
                        "Tidy",
                        "var tidy = note.toUpperCase().replace(/\\s+/g, '_').length;",
                        "tidy"))
                .step(
                    "Upsert",
                    "InsertUpdate",
                    OWN + byKey("event", "id", "id", "day", "amount", "note"))
                .hops("Read > Tidy > Upsert"),
            "DROP TABLE IF EXISTS event; CREATE TABLE event ("
                + columns
                + "); INSERT INTO event SELECT n, 0, 0, 0, '' FROM generate_series(1, "
                + rows / 2
                + ") n; ANALYZE event"),
        other(
            "totals",
            from.get()
                .sort("Sort", "account", "Y")
                .countBy("Count", "account")
                .step(
                    "Update",
                    "Update",
                    OWN + byKey("total", "account", "n").replace("<update>Y</update>", ""))
                .hops("Read > Sort > Count > Update"),
            "DROP TABLE IF EXISTS total; CREATE TABLE total AS SELECT account, 0::bigint n FROM account; ALTER TABLE total ADD PRIMARY KEY (account); ANALYZE total"),
        other(
            "copy",
            new RunnableFlow()
                .xml(seen.connectionXml("db"))
                .query(
                    "Read",
                    "SELECT n::bigint id, 1 + n % "
                        + rows / 5
                        + "::bigint account FROM generate_series(1, "
                        + rows
                        + ") n")
                .add(owner, "cache=Y", "cache_size=0")
                .step(
                    "Insert",
                    "TableOutput",
                    tags("connection=db, commit=1000, use_batch=N, table=copied"))
                .hops("Read > Find owner > Insert"),
            "DROP TABLE IF EXISTS copied; CREATE TABLE copied (id bigint, account bigint, owner text)"));
  }

  /** A month of events in their order, and the tables that describe them. */
  private Path events() throws IOException {
    Random random = new Random(2014);
    Path events =
        Files.write(
            folder.resolve("events.csv"),
            IntStream.rangeClosed(1, rows)
                .mapToObj(
                    id ->
                        "%d;%d;%d;%d;Event %d"
                            .formatted(
                                id,
                                id * 30L / rows,
                                1 + random.nextInt(rows / 5),
                                random.nextInt(1000),
                                id))
                .toList());
    database.execute(
        "CREATE TABLE account AS SELECT n::bigint account, 'Owner ' || n owner FROM generate_series(1, %d) n"
            .formatted(rows / 5),
        "CREATE TABLE tariff AS SELECT n::bigint amount, 'Band ' || n / 100 band FROM generate_series(0, 1999) n",
        "ALTER TABLE account ADD PRIMARY KEY (account)",
        "ANALYZE account, tariff");
    return events;
  }

  private Load other(String name, RunnableFlow sketch, String restore) {
    return new Load(
        name, sketch.info(tags("size_rowset=10000")).flow(), () -> database.execute(restore));
  }

  private static String byKey(String table, String key, String... values) {
    return "<lookup>"
        + tags("table=" + table)
        + each("key", "name=%s, field=%1$s, condition==".formatted(key))
        + each(
            "value",
            Stream.of(values)
                .map(value -> "name=%s, rename=%1$s, update=Y".formatted(value))
                .toArray(String[]::new))
        + "</lookup>";
  }
}
