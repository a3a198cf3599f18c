package flowopt.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.analysis.Analysis;
import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.rewrite.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Flows as short text: {@code "in > look > keep > out; names > look"} is two paths. The steps "in"
 * (a file of {@link Steps#ORDERS}), "names" (customer and name), "look" (which adds the name) and
 * "out" (a file of whole rows) need no definition.
 */
public final class Sketch {
  private static final List<Step> COMMON =
      List.of(
          Steps.csv("in", Steps.ORDERS),
          Steps.csv("names", "customer:String name:String"),
          Steps.lookup("look", "names", "customer", "name"),
          Steps.file("out", ""));

  private Sketch() {}

  public static Flow flow(String paths, Step... steps) {
    String empty =
        "<transformation>\n  <info>\n    <name>sketch</name>\n  </info>\n  <order>\n  </order>\n</transformation>\n";
    FlowEditor editor = Flow.parse("sketch.ktr", empty.getBytes(UTF_8)).edit();
    List<String> placed = new ArrayList<>();
    String[] lines = paths.split("; ");
    for (int line = 0; line < lines.length; line++) {
      String[] names = lines[line].split(" > ");
      for (int i = 0; i < names.length; i++) {
        String name = names[i];
        if (!placed.contains(name)) {
          placed.add(name);
          Step step =
              Stream.concat(Stream.of(steps), COMMON.stream())
                  .filter(s -> s.name().equals(name))
                  .findFirst()
                  .orElseThrow();
          editor.put(step.at(48 + 192 * i, 48 + 128 * line));
        }
        if (i > 0) {
          editor.connect(names[i - 1], name);
        }
      }
    }
    return reread(connected(editor.build()));
  }

  /** What a Database lookup does depends on its database. A later connection replaces this one. */
  private static Flow connected(Flow flow) {
    return flow.steps().stream().anyMatch(step -> step.is("DBLookup"))
        ? flow.withXml(flow.xml().add(Steps.tags("connection", "name=db", "type=POSTGRESQL")))
        : flow;
  }

  public static Flow reread(Flow flow) {
    return Flow.parse(flow.source(), flow.toBytes());
  }

  /** The hops of the paths, in an order that does not depend on how they are written. */
  public static List<String> hops(String paths) {
    List<String> hops = new ArrayList<>();
    for (String path : paths.split("; ")) {
      String[] names = path.split(" > ");
      for (int i = 1; i < names.length; i++) {
        hops.add(names[i - 1] + " > " + names[i]);
      }
    }
    return hops.stream().sorted().toList();
  }

  public static List<String> hops(Flow flow) {
    return flow.hops().stream().map(Hop::toString).sorted().toList();
  }

  /** The flow under assertions such as {@code "sort=ties-do-not-matter"}, with estimated costs. */
  public static Optimization assuming(Flow flow, String... assertions) {
    Marks marks = Analysis.of(flow).marks();
    for (String assertion : assertions) {
      String[] parts = assertion.split("=", 2);
      marks = marks.assume(Assertion.parse(parts[0], parts[1]));
    }
    return Optimization.of(Analysis.of(flow)).withMarks(marks);
  }

  /**
   * Plans the moves alone, so that a test of an order need not mind what could be removed or fused.
   */
  public static Outcome plan(Flow flow, String... assertions) {
    return assuming(flow, assertions).movesOnly().plan();
  }

  public static Outcome plan(Flow flow, Marks marks) {
    return assuming(flow).withMarks(marks).movesOnly().plan();
  }

  /** The best plan from estimates, as it reads back from its bytes. */
  public static Flow optimized(Flow flow, String... assertions) {
    return reread(plan(flow, assertions).best().flow());
  }

  /** The unchanged flow as a rule sees it. */
  public static Plan start(Flow flow, String... assertions) {
    return assuming(flow, assertions).original();
  }

  /** Every reason that {@code explain} gives for the flow. */
  public static List<String> reasons(Flow flow, String... assertions) {
    Explanation explanation = new Explanation(plan(flow, assertions));
    List<String> reasons = new ArrayList<>();
    explanation.fixedSteps().forEach((step, hold) -> reasons.add(step + ": " + hold));
    explanation.constraints().forEach(constraint -> reasons.add(constraint.hold.reason()));
    explanation.refusals().forEach(refusal -> reasons.add(refusal.toString()));
    return reasons;
  }
}
