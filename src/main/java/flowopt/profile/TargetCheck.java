package flowopt.profile;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.RowOrder;
import flowopt.analysis.Stream;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.run.Capture;
import flowopt.profile.run.FieldFormat;
import flowopt.profile.run.RowDigest;
import flowopt.profile.run.RunResult;
import flowopt.steps.Column;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import flowopt.steps.target.TextFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one target can see of its rows. The first plan decides, since it is the one to keep to. */
final class TargetCheck {
  /** Types that bind each value to an SQL parameter, which converts it. */
  private static final List<String> CONVERTING =
      Arrays.asList("TableOutput", "InsertUpdate", "Update", "Delete");

  private final Step target;
  private final @Nullable List<String> fields;
  private final List<String> volatileFields = new ArrayList<>();
  private final Capture.Sight sight;
  private final boolean ordered;

  TargetCheck(Analysis first, Step target) {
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
    for (Hop hop : inputs) {
      for (Column column : first.stream(hop).schema().columns()) {
        if (column.shape().has(Shape.Trait.VOLATILE)) {
          volatileFields.add(column.name());
        }
      }
    }
    if (CONVERTING.stream().anyMatch(target::is)) {
      sight = Capture.Sight.VALUE;
    } else {
      // The rows of several inputs are all written by the types and storage of one.
      boolean asText = TextFile.formatsValues(target) && inputs.size() == 1;
      sight = asText ? Capture.Sight.TEXT : Capture.Sight.STORAGE;
    }
    ordered =
        inputs.size() == 1
            && first.stream(inputs.get(0)).isOrderDefined()
            && !userGaveUpOrder(first, target);
  }

  private static boolean userGaveUpOrder(Analysis analysis, Step target) {
    return analysis.marks().holds(target.name(), Fact.ORDER_DOES_NOT_MATTER)
        || analysis.steps().stream()
            .filter(step -> analysis.marks().holds(step.name(), Fact.TIES_DO_NOT_MATTER))
            .filter(sort -> analysis.demand().orderAfter(sort) == RowOrder.SEEN)
            .anyMatch(sort -> Topology.downstream(analysis.flow(), sort).contains(target));
  }

  /** Why the target's rows cannot be compared, if so. Both plans must have the target. */
  Optional<String> obstacle(HarmlessFlow first, HarmlessFlow second) {
    if (!first.getsAllItsRows(target)
        || !second.getsAllItsRows(second.analysis().flow().step(name()))) {
      return Optional.of("its rows come through a step that was not run");
    }
    boolean vary =
        first.analysis().flow().inputs(target).stream()
            .map(first.analysis()::stream)
            .anyMatch(Stream::rowsVary);
    return vary ? Optional.of("its rows depend on timing, the clock or chance") : Optional.empty();
  }

  String name() {
    return target.name();
  }

  /** A capture for each hop into the target in one of the two plans. */
  List<Capture> captures(Analysis plan) {
    Step step = plan.flow().step(name());
    List<Capture> captures = new ArrayList<>();
    for (Hop hop : plan.flow().inputs(step)) {
      boolean whole = plan.facts(step).namesInput(hop.from().key());
      Capture capture =
          new Capture(hop.from().name(), step.name(), whole ? null : fields, volatileFields, sight);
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

  Optional<Difference> compare(RunResult first, RunResult second) {
    return DigestComparison.of(name(), digests(first), digests(second), ordered);
  }

  Verdict.Match match(RunResult run) {
    List<RowDigest> digests = digests(run);
    return new Verdict.Match(
        name(), DigestComparison.rows(digests), ordered && digests.size() == 1);
  }

  private List<RowDigest> digests(RunResult run) {
    return run.digests.stream()
        .filter(digest -> digest.to.equalsIgnoreCase(name()))
        .collect(Collectors.toList());
  }
}
