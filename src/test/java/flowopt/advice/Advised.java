package flowopt.advice;

import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import flowopt.testing.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the rules say of a sketched flow. */
public final class Advised {
  private Advised() {}

  /** From estimates, with the accelerator off unless the flow has its mark. */
  public static List<Advice> by(String rule, Flow flow) {
    return by(rule, Sketch.assuming(flow));
  }

  public static List<Advice> by(String rule, Optimization optimization) {
    return optimization.advisor().all().stream()
        .filter(advice -> advice.rule.equals(rule))
        .toList();
  }

  /** As after a run in which the step wrote columns such as {@code "id:Integer name:String"}. */
  public static Optimization seeing(Flow flow, String step, String columns) {
    List<Column> seen =
        Stream.of(columns.split(" "))
            .map(column -> column.split(":"))
            .map(parts -> new Column(parts[0], Shape.of(parts[1]), new Value(step, parts[0])))
            .toList();
    return Optimization.of(
        Analysis.of(flow, Knowledge.of(flow, Map.of()).withObserved(Map.of(step, seen))));
  }

  /** The one piece of advice of this rule. */
  public static Advice only(String rule, Flow flow) {
    List<Advice> all = by(rule, flow);
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  /** With a setting such as {@code "size_rowset=10"}. */
  public static Flow withInfo(Flow flow, String setting) {
    String[] parts = setting.split("=");
    return flow.withXml(flow.xml().with("info/" + parts[0], parts[1]));
  }

  /** With the connection "db" of this type, and attributes such as {@code "STREAM_RESULTS=N"}. */
  public static Flow on(Flow flow, String type, String... attributes) {
    List<Element> list = new ArrayList<>();
    for (String attribute : attributes) {
      String[] parts = attribute.split("=", 2);
      list.add(tags("attribute", "code=" + parts[0], "attribute=" + parts[1]));
    }
    Element connection =
        tags("connection", "name=db", "type=" + type).add(Element.of("attributes", list));
    return flow.withXml(flow.xml().add(connection));
  }

  /** Insert/Update, Update or Delete on the table t, by the key "id". */
  public static Step writer(String name, String type, String column, long commit) {
    return step(
        name,
        type,
        "connection=db",
        "commit=" + commit,
        "lookup/table=t",
        "lookup/key/name=id",
        "lookup/key/field=id",
        "lookup/key/condition==",
        "lookup/value/name=" + column,
        "lookup/value/rename=amount",
        "lookup/value/update=Y");
  }

  public static Step tableOutput(String name, boolean batches) {
    return step(
        name,
        "TableOutput",
        "connection=db",
        "table=t",
        "commit=1000",
        "use_batch=" + (batches ? "Y" : "N"));
  }

  public static Step blocking(String name) {
    return step(
        name,
        "BlockingStep",
        "pass_all_rows=Y",
        "directory=%%java.io.tmpdir%%",
        "prefix=block",
        "cache_size=5000");
  }

  public static Step waiter(String name, String awaited) {
    return step(name, "BlockUntilStepsFinish", "steps/step/name=" + awaited, "steps/step/CopyNr=0");
  }

  /** It looks the key "id" up in the dimension t. */
  public static Step dimension(String name) {
    return step(
        name,
        "DimensionLookup",
        "connection=db",
        "table=t",
        "update=N",
        "cache_size=5000",
        "fields/key/name=id",
        "fields/key/lookup=id",
        "fields/date/from=since",
        "fields/date/to=till",
        "fields/return/name=tk",
        "fields/return/version=version");
  }

  /** A source that states how many rows it has. */
  public static Step generated(String name, int rows) {
    return step(
        name,
        "RowGenerator",
        "limit=" + rows,
        "fields/field/name=customer",
        "fields/field/type=String");
  }
}
