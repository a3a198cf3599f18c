package flowopt.differential.examples;

import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.differential.recipes.Database;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps that depend on each other in ways that neither hops nor listed fields show. */
class HiddenTiesCounterExamplesTest extends CounterExamples {
  @Test
  void aSortedMergeOfCopiesKeepsItsRowSets() throws IOException {
    keepsItsOutput(
        Sketch.flow(
            "in > odd > merge > out",
            source("in", "id:Integer odd:Integer", 6_000, i -> i + "," + i % 2),
            with(filter("odd", "odd = 1"), "copies=2"),
            step("merge", "SortedMerge", "fields/field/name=id", "fields/field/ascending=Y"),
            file("out", "id")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fields/remove/name=month", "fields/field/name=sold"})
  void aColumnDoesNotComeToHideAScriptsFunction(String removal) throws IOException {
    String code = "trans_Status = month(sold) > 1 ? CONTINUE_TRANSFORMATION : SKIP_TRANSFORMATION";
    keepsItsOutput(
        connected(
            Sketch.flow(
                "in > pick > late > out",
                query("SELECT 5 AS \"month\", TIMESTAMP '2024-05-01 00:00:00' AS \"sold\""),
                step("pick", "SelectValues", removal),
                script("late", code, ""),
                file("out", "sold"))));
  }

  @Test
  void aColumnDoesNotComeToHideAJavaClass() throws IOException {
    keepsItsOutput(
        connected(
            Sketch.flow(
                "in > number > pick > high > out",
                query("SELECT 5 AS \"Math\", 7 AS \"score\""),
                step(
                    "number", "SelectValues", "fields/meta/name=score", "fields/meta/type=Integer"),
                Steps.select("pick", "score"),
                step("high", "JavaFilter", "condition=Math.abs(score.longValue()) > 3"),
                file("out", "score"))));
  }

  private static Step query(String sql) {
    return with(Steps.query("in"), "connection=memory", "sql=" + sql);
  }

  private static Flow connected(Flow flow) {
    Element connection = Element.parse("connection", Database.connection(false).getBytes(UTF_8));
    return flow.withXml(flow.xml().add(connection.copy()));
  }
}
