package flowopt.profile.check;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.run.Capture;
import flowopt.profile.run.FieldFormat;
import flowopt.profile.run.RowDigest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.Ties;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.steps.StepFacts;
import flowopt.steps.target.TextFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one target can see of its rows. The first plan decides, since it is the one to keep to. */
final class TargetCheck {
  /** Types that bind each value to an SQL parameter, which converts it. */
  private static final List<String> CONVERTING =
      Arrays.asList("TableOutput", "InsertUpdate", "Update", "Delete");

  private final Analysis first;
  private final Step target;
  private final @Nullable List<String> fields;
  private final Capture.Sight sight;

  TargetCheck(Analysis first, Step target) {
    this.first = first;
    this.target = target;
    StepFacts facts = first.facts(target);
    fields =
        facts.readsAll()
            ? null
            : facts.reads().stream()
                .map(read -> read.column().name())
                .distinct()
                .collect(Collectors.toList());
    List<Hop> inputs = first.flow().inputs(target);
    if (CONVERTING.stream().anyMatch(target::is)) {
      sight = Capture.Sight.VALUE;
    } else {
      // The rows of several inputs are all written by the types and storage of one.
      boolean asText = TextFile.formatsValues(target) && inputs.size() == 1;
      sight = asText ? Capture.Sight.TEXT : Capture.Sight.STORAGE;
    }
  }

  /** Why the target's rows cannot be compared, if so. Both plans must have the target. */
  Optional<String> obstacle(HarmlessFlow one, HarmlessFlow other) {
    Optional<String> found = stepNotRun(one);
    return found.isPresent() ? found : stepNotRun(other);
  }

  private Optional<String> stepNotRun(HarmlessFlow plan) {
    Flow flow = plan.analysis().flow();
    Step own = flow.step(name());
    Set<Step> upstream = Topology.upstream(flow, own);
    return plan.analysis().steps().stream()
        .filter(step -> !plan.getsAllItsRows(own) && upstream.contains(step))
        .filter(step -> !flow.outputs(step).stream().allMatch(plan::carriesRows))
        .findFirst()
        .map(
            step ->
                "its rows come through "
                    + step
                    + ", which was not run: "
                    + plan.whyNotRun(step).orElse(""));
  }

  boolean mayUseClockOrChance() {
    return Topology.upstream(first.flow(), target).stream()
        .filter(step -> !step.equals(target))
        .map(first::facts)
        // Get system info counts as volatile only if its values change within a run.
        .anyMatch(
            facts -> facts.isVolatile() || !facts.isUnderstood() || facts.step().is("SystemInfo"));
  }

  List<Ties> unknownTies() {
    return new DefinedOrder(first, target, Collections.emptyList()).unknownTies();
  }

  DefinedOrder order(RunResult ofFirst) {
    return new DefinedOrder(first, target, ofFirst.ties);
  }

  String name() {
    return target.name();
  }

  /** A capture for each hop into the target in one of the two plans. */
  List<Capture> captures(Analysis plan, Set<String> leftOut) {
    Step step = plan.flow().step(name());
    List<Capture> captures = new ArrayList<>();
    for (Hop hop : plan.flow().inputs(step)) {
      boolean whole = plan.facts(step).namesInput(hop.from().key());
      Capture capture =
          new Capture(hop.from().name(), step.name(), whole ? null : fields, leftOut, sight);
      capture.ownFormats.putAll(ownFormats());
      captures.add(capture);
    }
    return captures;
  }

  /** A field that is listed twice keeps its own format, from which both of its texts follow. */
  private Map<String, FieldFormat> ownFormats() {
    Map<String, FieldFormat> formats = new HashMap<>();
    List<Element> listed =
        TextFile.formatsValues(target) ? target.xml().all("fields/field") : new ArrayList<>();
    for (Element field : listed) {
      FieldFormat format = new FieldFormat();
      format.mask = field.text("format");
      format.length = field.number("length", -1);
      format.precision = field.number("precision", -1);
      format.decimal = field.text("decimal");
      format.grouping = field.text("group");
      format.currency = field.text("currency");
      format.trimType = field.text("trim_type");
      format.encoding = target.xml().text("encoding");
      format.likeText = sight == Capture.Sight.TEXT && TextFile.writesLikeItsText(target, field);
      String name = field.text("name");
      if (listed.stream().filter(other -> other.text("name").equalsIgnoreCase(name)).count() == 1) {
        formats.put(name, format);
      }
    }
    return formats;
  }

  List<RowDigest> digests(RunResult run) {
    return run.digests.stream()
        .filter(digest -> digest.to.equalsIgnoreCase(name()))
        .collect(Collectors.toList());
  }
}
