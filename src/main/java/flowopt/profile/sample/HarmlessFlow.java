package flowopt.profile.sample;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.Activity;
import flowopt.profile.run.Refusal;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.Scratch;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The part of a flow that can run without touching a target. Every other step becomes a Dummy of
 * the same name, so that no setting of a step that is not run ever reaches Kettle.
 */
public final class HarmlessFlow {
  /** What becomes of a step. */
  public enum Role {
    RUNS,
    /** A Dummy takes its rows and passes them on, as the step itself would. */
    PASSES_ON,
    /** A Dummy takes its rows, and nothing is known of what the step would write. */
    CAPTURES,
    /** No row can reach it without a step that is not run. */
    OUT_OF_REACH,
    /** Kettle would not start it either, as when all its hops are disabled. */
    IDLE
  }

  /** What decides how rows are dealt to and from a step. */
  private static final List<String> KEPT_BY_A_DUMMY =
      Arrays.asList("name", "distribute", "custom_distribution", "copies", "partitioning");

  /** Types that spill rows into files, in the folder that their tag "directory" names. */
  private static final List<String> SPILLING =
      Arrays.asList("SortRows", "GroupBy", "BlockingStep", "JoinRows");

  private final Analysis analysis;
  private final Flow flow;
  private final RunSettings settings;
  private final Map<String, Role> roles = new HashMap<>();

  public HarmlessFlow(Analysis analysis, RunSettings settings) {
    this.analysis = analysis;
    this.flow = analysis.flow();
    this.settings = settings;
    Set<String> onHops = new HashSet<>();
    for (Element hop : flow.xml().all("order/hop")) {
      onHops.add(Names.key(hop.text("from")));
      onHops.add(Names.key(hop.text("to")));
    }
    for (Step step : analysis.steps()) {
      boolean started =
          !flow.inputs(step).isEmpty()
              || !flow.outputs(step).isEmpty()
              || (step.xml().flag("GUI/draw") && !onHops.contains(step.key()));
      roles.put(step.key(), started ? roleOfStarted(step) : Role.IDLE);
    }
  }

  private Role roleOfStarted(Step step) {
    List<Hop> inputs = flow.inputs(step);
    boolean fed = inputs.stream().anyMatch(this::carriesRows);
    if (!getsAllItsRows(step)) {
      return fed ? Role.CAPTURES : Role.OUT_OF_REACH;
    }
    StepFacts facts = analysis.facts(step);
    // A step that waits for another could wait for one that is not run, or not yet.
    boolean watches = facts.links().stream().anyMatch(link -> link.role() == Link.Role.WATCHED);
    boolean refused = settings.refusalOf(step).isPresent();
    if (!refused
        && (isAllowed(step) || !(analysis.isTarget(step) || watches) || isRehearsed(step))) {
      return Role.RUNS;
    }
    if (!fed) {
      return Role.OUT_OF_REACH;
    }
    return passesRowsOn(facts) ? Role.PASSES_ON : Role.CAPTURES;
  }

  private boolean isAllowed(Step step) {
    boolean allowed = settings.allowedSteps().stream().anyMatch(step.name()::equalsIgnoreCase);
    if (allowed && step.is("Mapping")) {
      throw new BadInputException(
          flow.source()
              + ": step "
              + step
              + " is a mapping, whose rows flowopt cannot observe; leave it out of --run");
    }
    return allowed;
  }

  /** Whether the step, if it runs at all, runs with its writes withheld. */
  public boolean isRehearsed(Step step) {
    return settings.rehearses()
        && analysis.isTarget(step)
        && !isAllowed(step)
        && !flow.inputs(step).isEmpty()
        && Rehearsal.isPossible(analysis.facts(step));
  }

  private boolean passesRowsOn(StepFacts facts) {
    return !facts.changesFields()
        && !facts.drops()
        && !facts.multiplies()
        && !facts.sorts()
        && !facts.scramblesOrder()
        && !analysis.handlesErrors(facts.step())
        && facts.links().stream().allMatch(link -> link.role() == Link.Role.WATCHED);
  }

  public Analysis analysis() {
    return analysis;
  }

  public Role role(Step step) {
    return roles.getOrDefault(step.key(), Role.IDLE);
  }

  public Optional<String> whyNotRun(Step step) {
    if (role(step) == Role.RUNS) {
      return Optional.empty();
    }
    if (role(step) == Role.IDLE) {
      return Optional.of("no enabled hop connects it");
    }
    if (settings.refusalOf(step).isPresent()) {
      return settings.refusalOf(step).map(refusal -> refusal.reason);
    }
    String otherwise =
        getsAllItsRows(step) ? "it watches another step" : "it depends on a step that is not run";
    return Optional.of(
        isAllowed(step) ? otherwise : analysis.facts(step).effectReason().orElse(otherwise));
  }

  public Optional<Refusal> refusalOf(Step step) {
    return settings.refusalOf(step);
  }

  public boolean carriesRows(Hop hop) {
    return role(hop.from()) == Role.RUNS || role(hop.from()) == Role.PASSES_ON;
  }

  public boolean getsAllItsRows(Step step) {
    return flow.inputs(step).stream().allMatch(this::carriesRows);
  }

  /** The steps that really run, each after those that feed it. */
  public List<Step> running() {
    return analysis.steps().stream()
        .filter(step -> role(step) == Role.RUNS)
        .collect(Collectors.toList());
  }

  /** A request to run this flow with each named step ending at its limit. */
  public RunRequest request(RunRequest.Mode mode, Map<String, Long> rowLimits) {
    List<Element> children = new ArrayList<>(flow.xml().children());
    children.removeIf(
        child -> child.is("step") || child.is("order") || child.is("step_error_handling"));
    children.add(hops());
    flow.steps().forEach(step -> children.add(xmlOf(step, rowLimits).copy()));
    children.add(errorHandling());
    byte[] ktr = flow.withXml(flow.xml().withChildren(children)).toBytes();

    String file = flow.source();
    RunRequest request =
        new RunRequest(mode, ktr, file.contains("://") ? file : new File(file).getAbsolutePath());
    if (settings.rehearses() && mode != RunRequest.Mode.STAGED) {
      throw new IllegalStateException("only a staged run withholds writes");
    }
    request.parameters.putAll(settings.parameters());
    request.rowLimits.putAll(rowLimits);
    for (Step step : running()) {
      request.queries.put(step.name(), step.xml().text("sql"));
      if (isAllowed(step)) {
        request.allowedSteps.add(step.name());
      }
      if (isRehearsed(step)) {
        if (Rehearsal.usesDatabase(step)) {
          request.rehearsedSteps.add(step.name());
        }
      } else if (isAllowed(step)
          || analysis.marks().holds(step.name(), AssertedFact.NO_SIDE_EFFECTS)) {
        request.trustedSteps.add(step.name());
      }
    }
    return request;
  }

  /** Runs a request of this flow. Call it inside {@link Refusals#avoiding}. */
  public RunResult run(
      Engine engine, RunRequest request, Duration limit, Consumer<Activity> activity) {
    RunResult result = engine.run(request, limit, activity);
    if (!result.refused.isEmpty()) {
      throw new Refusals(result.refused);
    }
    return result;
  }

  private Element hops() {
    List<Element> hops = new ArrayList<>();
    for (Hop hop : flow.hops()) {
      if (carriesRows(hop)) {
        hops.add(Element.of("hop").with("from", hop.from().name()).with("to", hop.to().name()));
      }
    }
    return Element.of("order", hops);
  }

  private Element errorHandling() {
    return Element.of(
        "step_error_handling",
        flow.xml().all("step_error_handling/error").stream()
            .filter(handler -> roles.get(Names.key(handler.text("source_step"))) == Role.RUNS)
            .map(Element::copy)
            .collect(Collectors.toList()));
  }

  private Element xmlOf(Step step, Map<String, Long> rowLimits) {
    Element xml = step.xml();
    if (role(step) != Role.RUNS) {
      List<Element> kept = new ArrayList<>(xml.children());
      kept.removeIf(child -> KEPT_BY_A_DUMMY.stream().noneMatch(child::is));
      // Not drawn, so that it starts only if a hop reaches it.
      return xml.withChildren(kept).with("type", "Dummy").with("GUI/draw", "N");
    }
    if (isRehearsed(step)) {
      return Rehearsal.of(step);
    }
    if (SPILLING.stream().anyMatch(step::is)) {
      return xml.with("directory", "${" + Scratch.VARIABLE + "}");
    }
    Long limit = rowLimits.get(step.name());
    return step.is("TableInput") && limit != null ? withQueryLimit(xml, limit) : xml;
  }

  /** Most JDBC drivers fetch a whole result at once. One more row shows that there were more. */
  private static Element withQueryLimit(Element tableInput, long limit) {
    int own = tableInput.text("limit").isEmpty() ? 0 : tableInput.number("limit", -1);
    return limit < Integer.MAX_VALUE && (own == 0 || own > limit)
        ? tableInput.with("limit", Long.toString(limit + 1))
        : tableInput;
  }
}
