package flowopt.profile;

import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;
import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Steps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Builds transformations for real runs: {@link Steps}, with data, connections and error hops. */
public final class RunnableFlow {
  private final StringBuilder steps = new StringBuilder();
  private final StringBuilder hops = new StringBuilder();
  private final StringBuilder info = new StringBuilder();
  private final StringBuilder rest = new StringBuilder();

  public RunnableFlow step(String name, String type, String settings) {
    steps.append(
        "<step><name>%s</name><type>%s</type>%s%s<partitioning><method>none</method></partitioning>"
                .formatted(
                    name, type, settings, settings.contains("<copies>") ? "" : tags("copies=1"))
            + "<GUI><xloc>0</xloc><yloc>0</yloc><draw>Y</draw></GUI></step>\n");
    return this;
  }

  public RunnableFlow add(Step step, String... settings) {
    steps.append(Steps.with(step, settings).xml());
    return this;
  }

  /** Hops along paths such as {@code "a > b > c"}. */
  public RunnableFlow hops(String... paths) {
    for (String path : paths) {
      String[] names = path.split(" > ");
      for (int i = 1; i < names.length; i++) {
        hops.append(each("hop", "from=%s, to=%s, enabled=Y".formatted(names[i - 1], names[i])));
      }
    }
    return this;
  }

  public RunnableFlow disabledHop(String from, String to) {
    hops.append(each("hop", "from=%s, to=%s, enabled=N".formatted(from, to)));
    return this;
  }

  public RunnableFlow errorHop(String from, String to) {
    String handler = "source_step=%s, target_step=%s, is_enabled=Y".formatted(from, to);
    return hops(from + " > " + to)
        .xml("<step_error_handling>" + each("error", handler) + "</step_error_handling>");
  }

  public RunnableFlow info(String xml) {
    info.append(xml);
    return this;
  }

  public RunnableFlow xml(String xml) {
    rest.append(xml);
    return this;
  }

  /** An H2 database, which every PDI has a driver for. */
  public RunnableFlow h2(String name, String url) {
    return xml(
        "<connection>"
            + tags(
                "name=%s, type=GENERIC, access=Native, username=sa, password=hunter2"
                    .formatted(name))
            + "<attributes>"
            + each(
                "attribute",
                "code=CUSTOM_DRIVER_CLASS, attribute=org.h2.Driver",
                "code=CUSTOM_URL, attribute=" + url)
            + "</attributes></connection>");
  }

  /** Fields are written {@code id:Integer day:Date:yyyy-MM-dd}, and rows {@code 1,a}. */
  public RunnableFlow grid(String name, String fields, String... rows) {
    StringBuilder data = new StringBuilder();
    for (String row : rows) {
      data.append("<line><item>" + row.replace(",", "</item><item>") + "</item></line>");
    }
    return step(name, "DataGrid", typed(fields) + "<data>" + data + "</data>");
  }

  public RunnableFlow csv(String name, Object file, String fields) {
    return csv(name, file, fields, "N");
  }

  private RunnableFlow csv(String name, Object file, String fields, String lazy) {
    String settings = "filename=%s, separator=;, header=N, buffer_size=50000, lazy_conversion=%s";
    return step(name, "CsvInput", tags(settings.formatted(file, lazy)) + typed(fields));
  }

  public RunnableFlow lazyCsv(String name, Object file, String fields) {
    return csv(name, file, fields, "Y");
  }

  /** A Table input on the connection "db". */
  public RunnableFlow query(String name, String sql) {
    String text = sql.replace("&", "&amp;").replace("<", "&lt;");
    return step(
        name, "TableInput", tags("connection=db, variables_active=Y") + "<sql>" + text + "</sql>");
  }

  /** Rows without fields. */
  public RunnableFlow generate(String name, Object rows) {
    return step(name, "RowGenerator", tags("limit=" + rows) + "<fields/>");
  }

  /** Adds a field that counts from 1. */
  public RunnableFlow number(String name, String field) {
    return add(Steps.sequence(name, field));
  }

  /** Keeps rows by a test such as {@code id < 5}, and sends them to the named steps if any. */
  public RunnableFlow filter(String name, String test, String... targets) {
    return add(
        targets.length == 0
            ? Steps.filter(name, test)
            : Steps.filter(name, test, targets[0], targets[1]));
  }

  public RunnableFlow calculate(String name, String field, String function, String a, String b) {
    return add(Steps.calc(name, field, function, a, b));
  }

  public RunnableFlow sort(String name, String field, String ascending) {
    return add(Steps.sort(name, field), "fields/field/ascending=" + ascending);
  }

  public RunnableFlow countBy(String name, String key) {
    return add(Steps.group(name, key, "n:" + key + ":COUNT_ALL"));
  }

  /** Adds the info step's Integer field {@code value} as {@code found}. */
  public RunnableFlow lookup(String name, String from, String key, String value) {
    return add(
        Steps.lookup(name, from, key, value),
        "lookup/value/rename=found",
        "lookup/value/type=Integer");
  }

  public RunnableFlow join(String name, String type, String left, String right, String key) {
    return add(Steps.join(name, type, left, right, key));
  }

  public RunnableFlow script(String name, String code) {
    return add(Steps.script(name, code, ""));
  }

  /** A Text file output of the named fields, or of all. */
  public RunnableFlow write(String name, Object file, String... names) {
    return step(
        name,
        "TextFileOutput",
        tags("separator=;, header=Y, format=UNIX, compression=None")
            + each("file", "name=" + file)
            + fields(Arrays.stream(names).map(field -> "name=" + field).toArray(String[]::new)));
  }

  public byte[] bytes() {
    return "<transformation><info><name>sketch</name>%s</info>%s<order>%s</order>\n%s</transformation>"
        .formatted(info, rest, hops, steps)
        .getBytes(UTF_8);
  }

  public Flow flow() {
    return Flow.parse("sketch.ktr", bytes());
  }

  public Analysis analysis() {
    return Analysis.of(flow());
  }

  public Path saveAs(Path file) {
    try {
      return Files.write(file, bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String typed(String fields) {
    return fields(
        Arrays.stream(fields.split(" "))
            .map(field -> "name=" + field.replaceFirst(":", ", type=").replace(":", ", format="))
            .map(field -> field + ", length=-1, precision=-1")
            .toArray(String[]::new));
  }
}
