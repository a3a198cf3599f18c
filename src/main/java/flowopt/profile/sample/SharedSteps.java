package flowopt.profile.sample;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.KeptSteps;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Kettle runs a step of the shared objects file in place of the flow's step of that name, and
 * ignores the flow's copy. A plan that changed the copy would not be what runs.
 */
public final class SharedSteps {
  /** Where a flow may name its shared objects file. */
  public static final String FILE_TAG = "info/shared_objects_file";

  private SharedSteps() {}

  /**
   * The analysis with those steps pinned. The listener gets a sentence for each pin.
   *
   * @throws BadInputException if a copy is out of date, so that the analysis is of another step
   */
  public static Analysis pin(
      Analysis analysis, String file, byte[] content, Consumer<String> listener) {
    Flow flow = analysis.flow();
    Map<Step, String> overridden = new LinkedHashMap<>();
    Element all = content.length == 0 ? Element.of("empty") : Element.parse(file, content);
    for (Element shared : all.all("step")) {
      Step copy = flow.find(shared.text("name")).filter(step -> runs(step, flow)).orElse(null);
      if (copy != null) {
        if (!settings(copy.xml()).equals(settings(shared))) {
          throw new BadInputException(
              flow.source()
                  + ": step "
                  + copy
                  + " runs with other settings, which Kettle takes from "
                  + file
                  + "; open the transformation in Spoon and save it, or rename the step");
        }
        overridden.put(copy, "Kettle takes it from " + file);
      }
    }
    if (overridden.isEmpty()) {
      return analysis;
    }
    KeptSteps kept = new KeptSteps(analysis, overridden);
    kept.reasons()
        .forEach(
            (step, why) ->
                listener.accept(flow.source() + ": " + step + " is pinned, since " + why));
    return analysis.next(flow, kept.pin(analysis.marks()));
  }

  /**
   * Kettle starts a step without hops only if it is the only one. Spoon saves every shared step
   * into every transformation, so most of them do not run.
   */
  public static boolean runs(Step step, Flow flow) {
    return flow.steps().size() == 1
        || !flow.inputs(step).isEmpty()
        || !flow.outputs(step).isEmpty();
  }

  private static List<String> settings(Element step) {
    List<String> values = new ArrayList<>();
    for (Element part : step.children()) {
      if (!(part.is("name") || part.is("description") || part.is("GUI") || part.is("attributes"))) {
        addValues(part, "", values);
      }
    }
    return values;
  }

  /** Kettle reads an empty tag and a missing one alike. */
  private static void addValues(Element xml, String above, List<String> values) {
    String path = above + "/" + xml.tag();
    if (xml.children().isEmpty() && !xml.text().isEmpty()) {
      values.add(path + "=" + xml.text());
    }
    xml.children().forEach(child -> addValues(child, path, values));
  }
}
