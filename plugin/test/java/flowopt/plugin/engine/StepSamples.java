package flowopt.plugin.engine;

import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;

import flowopt.profile.RunnableFlow;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** For each common step type, a flow in which the step named {@link #STEP} does one usual job. */
public final class StepSamples {
  public static final String STEP = "step";

  private static final int CUSTOMERS = 1_000;
  private static final int ROWS_PER_BATCH = 10;

  /** A grid is part of the file, so nobody's is large. */
  private static final int MAX_GRID_ROWS = 10_000;

  /** Sorted by {@code id} and {@code batch}; {@code customer} and {@code amount} are random. */
  private static final String COLUMNS =
      "id:Integer batch:Integer customer:Integer amount:Integer region:String note:String";

  private static final int WIDTH = 20;
  private static final List<String> REGIONS = List.of("north", "south", "east", "west");
  private static final List<String> WORDS = List.of("red", "green", "small", "large", "new", "old");

  private static final String DATABASE = "jdbc:h2:mem:samples;DB_CLOSE_DELAY=-1";
  private static final String TABLES =
      "DROP ALL OBJECTS;CREATE TABLE sink(id BIGINT,note VARCHAR);"
          + "CREATE TABLE known(k BIGINT PRIMARY KEY,label VARCHAR)"
          + " AS SELECT X,'name '||X FROM SYSTEM_RANGE(0,%d)";

  private final Map<String, RunnableFlow> flows = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final Path folder;

  private StepSamples(Path folder, int rows) throws IOException {
    this.folder = folder;
    Random random = new Random(1);
    for (int id = 0; id < rows; id++) {
      String note = String.join(" ", random.ints(3, 0, WORDS.size()).mapToObj(WORDS::get).toList());
      String region = REGIONS.get(id % REGIONS.size());
      lines.add(
          id
              + ";"
              + id / ROWS_PER_BATCH
              + ";"
              + random.nextInt(CUSTOMERS)
              + ";"
              + random.nextInt(1_000_000)
              + ";"
              + region
              + ";"
              + note);
    }
    Files.write(folder.resolve("rows.csv"), lines);
    Files.write(folder.resolve("rows.txt"), lines.stream().map(StepSamples::padded).toList());
  }

  /**
   * The flows by type id, with a variant after a plus sign. Their data is put in the folder and in
   * a database inside the engine.
   */
  public static Map<String, RunnableFlow> create(Engine engine, Path folder, int rows)
      throws IOException {
    String sql = tags("connection=db, sql=" + TABLES.formatted(Math.max(CUSTOMERS, rows)));
    run(engine, new RunnableFlow().h2("db", DATABASE).step(STEP, "ExecSQL", sql));
    StepSamples samples = new StepSamples(folder, rows);
    samples.sources();
    samples.computing();
    samples.text();
    samples.routing();
    samples.reshaping();
    samples.grouping();
    samples.combining();
    samples.databases();
    return samples.flows;
  }

  /** Runs a flow as it is, one step at a time. */
  public static RunResult run(Engine engine, RunnableFlow flow) {
    var request = new RunRequest(RunRequest.Mode.STAGED, flow.bytes(), "/sample.ktr");
    request.allowedSteps.add(STEP);
    RunResult result = engine.run(request, Duration.ofMinutes(1), activity -> {});
    if (result.failure != null) {
      throw new IllegalStateException(result.failure.toString());
    }
    return result;
  }

  private void sources() {
    put("CsvInput", rows(new RunnableFlow(), STEP));
    String file = each("file", "name=" + folder.resolve("rows.csv") + ", type=CSV");
    String format = tags("separator=;, format=Unix, header=N, noempty=Y, length=Characters");
    put(
        "TextFileInput",
        new RunnableFlow().step(STEP, "TextFileInput", file + format + columns("")));
    String layout = "filename=%s, line_width=%d, buffer_size=50000, line_feed=Y, file_type=UNIX";
    String fixed =
        tags(layout.formatted(folder.resolve("rows.txt"), WIDTH * COLUMNS.split(" ").length))
            + columns(", trim_type=both, width=" + WIDTH);
    put("FixedInput", new RunnableFlow().step(STEP, "FixedInput", fixed));
    String[] grid =
        lines.stream()
            .limit(MAX_GRID_ROWS)
            .map(line -> line.replace(';', ','))
            .toArray(String[]::new);
    put("DataGrid", new RunnableFlow().grid(STEP, COLUMNS, grid));
    String constant = tags("limit=" + lines.size()) + fields("name=x, type=String, nullif=a");
    put("RowGenerator", new RunnableFlow().step(STEP, "RowGenerator", constant));
  }

  private void computing() {
    mid("Constant", fields("name=x, type=String, nullif=a"));
    after("Calculator", new RunnableFlow().calculate(STEP, "x", "MULTIPLY", "amount", "customer"));
    after("Sequence", new RunnableFlow().number(STEP, "x"));
    mid(
        "Formula",
        each("formula", "field_name=x, formula_string=[amount]*2+[id], value_type=Number"));
    mid("Janino", each("formula", "field_name=x, formula_string=amount*2+id, value_type=Integer"));
    String script = "var x = amount > 500000 ? region.toUpperCase() : region + id;";
    mid(
        "ScriptValueMod",
        tags("compatible=N, optimizationLevel=9")
            + in(
                "jsScripts",
                each("jsScript", "jsScript_type=0, jsScript_name=s, jsScript_script=" + script))
            + fields("name=x, rename=x, type=String"));
    mid("IfNull", tags("selectFields=Y") + fields("name=region, value=none"));
    mid("NullIf", fields("name=region, value=north"));
    mid("SetValueConstant", fields("name=region, value=all"));
    mid("SetValueField", fields("name=region, replaceby=note"));
    mid(
        "ValueMapper",
        tags("field_to_use=region, target_field=x") + fields("source_value=north, target_value=N"));
    mid(
        "NumberRange",
        tags("inputField=amount, outputField=x, fallBackValue=large")
            + in("rules", each("rule", "lower_bound=0, upper_bound=500000, value=small")));
    mid("FieldsChangeSequence", tags("resultfieldName=x") + fields("name=batch"));
    mid("RandomValue", fields("name=x, type=random number"));
    mid("SystemInfo", fields("name=x, type=system date (variable)"));
    mid("GetVariable", fields("name=x, type=String, variable=${java.version}"));
  }

  private void text() {
    mid("StringOperations", fields("in_stream_name=note, trim_type=both, lower_upper=upper"));
    mid("StringCut", fields("in_stream_name=note, out_stream_name=x, cut_from=0, cut_to=5"));
    mid("ReplaceString", fields("in_stream_name=note, replace_string=red, replace_by_string=blue"));
    mid(
        "ConcatFields",
        tags("separator=-")
            + fields("name=region", "name=note")
            + each("ConcatFields", "targetFieldName=x"));
    mid(
        "RegexEval",
        tags("matcher=note, script=(\\w+) .*, resultfieldname=ok, allowcapturegroups=Y")
            + fields("name=x, type=String"));
    mid(
        "CheckSum",
        tags("checksumtype=MD5, resultfieldName=x, resultType=hexadecimal, compatibilityMode=N")
            + fields("name=note"));
    after("TextFileOutput", new RunnableFlow().write(STEP, folder.resolve("out")));
  }

  private void routing() {
    mid("Dummy", "");
    after("FilterRows", new RunnableFlow().filter(STEP, "amount > 500000"));
    mid("JavaFilter", tags("condition=amount > 500000"));
    mid(
        "SwitchCase",
        tags("fieldname=region, case_value_type=String")
            + in("cases", each("case", "value=north, target_step=end")));
    mid(
        "BlockingStep",
        tags("pass_all_rows=Y, prefix=block, cache_size=5000, directory=" + folder));
    mid("SampleRows", tags("linesrange=1.." + lines.size()));
    mid("DetectLastRow", tags("resultfieldname=x"));
    mid(
        "Validator",
        each("validator_field", "name=note, validation_name=v, max_length=99, null_allowed=Y"));
  }

  private void reshaping() {
    mid("SelectValues", fields("name=id", "name=amount, rename=x", "name=region", "name=note"));
    String space = "splitfield=note, delimiter= ";
    mid(
        "FieldSplitter",
        tags(space) + fields("name=a, type=String", "name=b, type=String", "name=c, type=String"));
    mid("SplitFieldToRows3", tags(space + ", newfield=x"));
    mid(
        "Normaliser",
        tags("typefield=kind")
            + fields("name=region, value=r, norm=x", "name=note, value=n, norm=x"));
  }

  private void grouping() {
    String group = in("group", each("field", "name=batch"));
    String sum = fields("aggregate=x, subject=amount, type=SUM");
    after("SortRows", new RunnableFlow().sort(STEP, "amount", "Y"));
    mid("GroupBy", group + sum);
    mid("MemoryGroupBy", group + sum);
    mid("Unique", fields("name=batch, case_insensitive=N"));
    mid("UniqueRowsByHashSet", tags("store_values=Y") + fields("name=batch"));
    mid("AnalyticQuery", group + fields("aggregate=x, subject=amount, type=LAG, valuefield=1"));
    mid(
        "Denormaliser",
        tags("key_field=region")
            + group
            + fields("field_name=amount, key_value=north, target_name=x, target_type=Integer"));
  }

  private void combining() {
    String[] customers = new String[CUSTOMERS];
    Arrays.setAll(customers, i -> i + "," + i % 7);
    RunnableFlow lookup =
        new RunnableFlow().grid("side", "customer:Integer rank:Integer", customers);
    after("StreamLookup", lookup.lookup(STEP, "side", "customer", "rank").hops("side > step"));
    RunnableFlow join = new RunnableFlow().join(STEP, "INNER", "rows", "side", "id");
    after("MergeJoin", rows(join, "side").hops("side > step"));
    twice("Append", tags("head_name=rows, tail_name=side"));
    twice("SortedMerge", fields("name=id, ascending=Y"));
    twice(
        "MergeRows",
        tags("flag_field=x, reference=rows, compare=side")
            + each("keys", "key=id")
            + each("values", "value=note"));
    String product =
        tags("main=rows, prefix=join, cache_size=500, directory=" + folder)
            + in("compare", each("condition", "negated=N, function=="));
    RunnableFlow single = new RunnableFlow().grid("side", "x:Integer", "1").hops("side > step");
    after("JoinRows", single.step(STEP, "JoinRows", product));
  }

  private void databases() {
    String query = "sql=SELECT k,k/10 AS batch,label FROM known, connection=db";
    put("TableInput", new RunnableFlow().h2("db", DATABASE).step(STEP, "TableInput", tags(query)));
    String lookup =
        tags("connection=db")
            + in(
                "lookup",
                tags("table=known")
                    + each("key", "name=customer, field=k, condition==")
                    + each("value", "name=label, rename=x, type=String"));
    mid("DBLookup", lookup + tags("cache=N")).h2("db", DATABASE);
    mid("DBLookup+cache", lookup + tags("cache=Y, cache_size=0")).h2("db", DATABASE);
    String join = tags("connection=db, sql=SELECT label FROM known WHERE k = ?, rowlimit=0");
    mid("DBJoin", join + in("parameter", each("field", "name=customer, type=Integer")))
        .h2("db", DATABASE);
    String insert =
        "connection=db, table=sink, commit=1000, truncate=Y, use_batch=Y, specify_fields=Y";
    String mapping = fields("column_name=id, stream_name=id", "column_name=note, stream_name=note");
    mid("TableOutput", tags(insert) + mapping).h2("db", DATABASE);
  }

  private RunnableFlow mid(String id, String settings) {
    return after(id, new RunnableFlow().step(STEP, id.replaceAll("\\+.*", ""), settings));
  }

  /** A step with the same rows on two inputs. */
  private void twice(String id, String settings) {
    rows(mid(id, settings), "side").hops("side > step");
  }

  private RunnableFlow after(String id, RunnableFlow flow) {
    return put(id, rows(flow, "rows").hops("rows > step"));
  }

  private RunnableFlow put(String id, RunnableFlow flow) {
    flows.put(id, flow.step("end", "Dummy", "").hops("step > end"));
    return flow;
  }

  private RunnableFlow rows(RunnableFlow flow, String name) {
    return flow.csv(name, folder.resolve("rows.csv"), COLUMNS);
  }

  private static String columns(String more) {
    return fields(
        Arrays.stream(COLUMNS.split(" "))
            .map(column -> "name=" + column.replace(":", ", type=") + more)
            .toArray(String[]::new));
  }

  private static String in(String tag, String xml) {
    return "<" + tag + ">" + xml + "</" + tag + ">";
  }

  private static String padded(String line) {
    StringBuilder text = new StringBuilder();
    for (String cell : line.split(";")) {
      text.append(String.format(Locale.ROOT, "%-" + WIDTH + "s", cell));
    }
    return text.toString();
  }
}
