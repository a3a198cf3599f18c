package flowopt.testing;

import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.util.List;

/**
 * Two flows that differ in every way that a plan can: a step goes, comes, changes its settings or
 * its type, moves and is marked, hops fall in number, error rows get another target, and the row
 * sets shrink. Disabled hops are in the way, and the plugin of the step "alien" does not exist.
 */
public final class EveryEdit {
  private static final Step ALIEN = Steps.step("alien", "NoSuchPlugin");
  private static final Step CONVERT = Steps.select("convert", "id region amount");

  private EveryEdit() {}

  public static Flow before() {
    Flow flow =
        Sketch.flow(
            "in > look > keep > gone > convert > alien > out; names > look; convert > bin;"
                + " gone > spare; in > spare; names > gone; names > spare",
            Steps.filter("keep", "region = north", "gone", ""),
            Steps.dummy("gone"),
            Steps.dummy("bin"),
            Steps.dummy("spare"),
            CONVERT,
            ALIEN);
    return finish(flow, "bin", List.of("gone>spare", "in>spare", "names>gone"));
  }

  public static Flow after() {
    Flow flow =
        Sketch.flow(
            "in > keep > look > convert > alien > out; names > look; convert > log > bin; in > spare",
            Steps.filter("keep", "region = north", "look", ""),
            Steps.dummy("log"),
            Steps.sort("bin", "id"),
            Steps.dummy("spare"),
            CONVERT,
            ALIEN);
    return StoredMarks.write(finish(flow, "log", List.of("in>spare")), Marks.NONE.pin("alien"));
  }

  private static Flow finish(Flow flow, String errorTarget, List<String> disabled) {
    Element xml = flow.xml();
    for (Element hop : flow.xml().all("order/hop")) {
      if (disabled.contains(hop.text("from") + ">" + hop.text("to"))) {
        xml = xml.replace(hop, hop.with("enabled", "N"));
      }
    }
    Element handler =
        Steps.tags("error", "source_step=convert", "target_step=" + errorTarget, "is_enabled=Y");
    return Sketch.reread(flow.withXml(xml.add(Element.of("step_error_handling", handler))));
  }
}
