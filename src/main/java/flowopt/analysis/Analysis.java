package flowopt.analysis;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Join;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.route.Conjunction;
import flowopt.steps.source.CallerInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A flow with the facts of each step and the stream on each hop. */
public final class Analysis {
  private final Flow flow;
  private final Knowledge knowledge;
  private final List<Step> steps;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<String, String> errorTargets = new HashMap<>();
  private final Map<String, Chain> chainByStep = new HashMap<>();
  private @Nullable Demand demand;
  private @Nullable Waits waits;
  private @Nullable Placement placement;
  private @Nullable List<Chain> chains;

  private static final class Node {
    final Map<String, Schema> inputs;
    final Set<String> filled;
    final StepFacts facts;
    final Stream in;
    final Stream out;

    Node(Map<String, Schema> inputs, Set<String> filled, StepFacts facts, Stream in, Stream out) {
      this.filled = filled;
      this.inputs = inputs;
      this.facts = facts;
      this.in = in;
      this.out = out;
    }
  }

  /** With the marks stored in the flow, and no parameter settled. */
  public static Analysis of(Flow flow) {
    return of(flow, Knowledge.of(flow, Collections.emptyMap()));
  }

  public static Analysis of(Flow flow, Knowledge knowledge) {
    return new Analysis(flow, knowledge, null);
  }

  /**
   * The analysis of an edited flow. Only steps whose settings or inputs differ are looked at again.
   */
  public Analysis next(Flow edited, Marks marks) {
    return new Analysis(edited, knowledge.withMarks(marks), this);
  }

  private Analysis(Flow flow, Knowledge knowledge, @Nullable Analysis earlier) {
    this.flow = flow;
    this.knowledge = knowledge;
    steps = Collections.unmodifiableList(Topology.sorted(flow));
    for (Element handler : flow.errorHandlers()) {
      errorTargets.put(
          Names.key(handler.text("source_step")), Names.key(handler.text("target_step")));
    }
    // This one fact about a source changes the facts of other steps.
    boolean reuses = earlier != null && cleanInputs(earlier.marks()).equals(cleanInputs(marks()));
    for (Step step : steps) {
      Map<String, Schema> inputs = new LinkedHashMap<>();
      flow.inputs(step).forEach(hop -> inputs.put(hop.from().key(), stream(hop).schema()));
      Set<String> filled = filledInputs(step);
      Node old = earlier == null ? null : earlier.nodes.get(step.key());
      boolean same =
          earlier != null
              && reuses
              && old != null
              && old.facts.step().equals(step)
              && sameInOrder(old.inputs, inputs)
              && (old.facts.links().isEmpty() || old.filled.equals(filled))
              && earlier.marks().about(step.name()).equals(marks().about(step.name()));
      StepFacts facts =
          same && old != null
              ? old.facts
              : Describer.describe(flow, knowledge, step, inputs, filled);
      Stream in = incoming(facts);
      nodes.put(step.key(), new Node(inputs, filled, facts, in, outgoing(facts, in)));
    }
  }

  /** The keys of the steps from which this one gets rows in every run. */
  Set<String> filledInputs(Step step) {
    Set<String> keys = new HashSet<>();
    for (Hop hop : flow.inputs(step)) {
      if (stream(hop).hasRows()) {
        keys.add(hop.from().key());
      }
    }
    return keys;
  }

  private static List<Assertion> cleanInputs(Marks marks) {
    List<Assertion> assertions = marks.assertions();
    assertions.removeIf(assertion -> assertion.fact() != AssertedFact.CLEAN_INPUT);
    return assertions;
  }

  private static boolean sameInOrder(Map<String, Schema> a, Map<String, Schema> b) {
    return a.equals(b)
        && (a.size() < 2 || new ArrayList<>(a.keySet()).equals(new ArrayList<>(b.keySet())));
  }

  private Stream incoming(StepFacts facts) {
    List<Stream> streams = new ArrayList<>();
    boolean named = false;
    for (Hop hop : flow.inputs(facts.step())) {
      if (!facts.names(Link.Role.INFO, hop.from().key())) {
        streams.add(stream(hop));
        named |= facts.namesInput(hop.from().key());
      }
    }
    if (streams.size() <= 1) {
      return streams.isEmpty() ? Stream.NOTHING : streams.get(0);
    }
    return Stream.merged(facts.input(), streams, !named);
  }

  private Stream outgoing(StepFacts facts, Stream in) {
    Step step = facts.step();
    boolean single = hasOneCopy(step);
    Stream out = (single ? in : interleaved(in)).through(facts);
    for (Hop hop : flow.inputs(step)) {
      if (facts.names(Link.Role.INFO, hop.from().key()) && stream(hop).rowsVary()) {
        out = out.varying();
      }
    }
    Optional<Join> join = facts.join();
    if (join.isPresent() && joinsSortedRows(facts) && !join.get().right().keepsUnmatched()) {
      out =
          out.sortedBy(
              node(join.get().left().stepKey())
                  .out
                  .sortedBy()
                  .subList(0, join.get().left().keys().size()));
    }
    boolean divides = handlesErrors(step) || (step.distributes() && flow.outputs(step).size() > 1);
    out = divides ? out.perhapsEmpty() : out;
    out = sharesWithOtherBranches(facts) ? out.sharingArrays() : out;
    return single ? out : interleaved(out);
  }

  /** Kettle copies a row for each branch, but unknown code need not, and result rows are not. */
  private boolean sharesWithOtherBranches(StepFacts facts) {
    Step step = facts.step();
    if (CallerInput.readsResultRows(step.type())) {
      return flow.steps().stream()
          .anyMatch(other -> !other.equals(step) && CallerInput.readsResultRows(other.type()));
    }
    return !facts.isUnderstood()
        && flow.outputs(step).stream().filter(hop -> !isErrorHop(hop)).count() > 1;
  }

  private static Stream interleaved(Stream stream) {
    return Stream.merged(stream.schema(), Collections.singletonList(stream), true);
  }

  /** Whether the step is a join and both of its inputs are known to be sorted on its keys. */
  public boolean joinsSortedRows(StepFacts facts) {
    Optional<Join> join = facts.join();
    return join.isPresent()
        && flow.inputs(facts.step()).stream().noneMatch(this::isErrorHop)
        && node(join.get().left().stepKey()).out.ascendsOn(join.get().left().keys())
        && node(join.get().right().stepKey()).out.ascendsOn(join.get().right().keys());
  }

  private Node node(String stepKey) {
    return Objects.requireNonNull(nodes.get(stepKey), stepKey);
  }

  public Flow flow() {
    return flow;
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  public Marks marks() {
    return knowledge.marks();
  }

  /** Every step, each after those that feed it. */
  public List<Step> steps() {
    return steps;
  }

  public StepFacts facts(Step step) {
    return node(step.key()).facts;
  }

  /** The rows that the step takes in, apart from its info inputs. */
  public Stream input(Step step) {
    return node(step.key()).in;
  }

  public Stream stream(Hop hop) {
    Stream out = node(hop.from().key()).out;
    return isErrorHop(hop) ? out.opaque(Schema.open(hop.to().name() + "\0", Shape.UNKNOWN)) : out;
  }

  /** Whether the step has side effects, returns rows to a caller, or is marked as a target. */
  public boolean isTarget(Step step) {
    return facts(step).effectReason().isPresent();
  }

  public boolean handlesErrors(Step step) {
    return errorTargets.containsKey(step.key());
  }

  public boolean isErrorHop(Hop hop) {
    return hop.to().key().equals(errorTargets.get(hop.from().key()));
  }

  /** Whether the receiving step reads this hop whole before any main row. */
  public boolean isInfoHop(Hop hop) {
    return facts(hop.to()).names(Link.Role.INFO, hop.from().key());
  }

  /** The hop that brings an understood lookup its lookup rows. */
  public Hop infoHop(Step lookup) {
    return flow.inputs(lookup).stream().filter(this::isInfoHop).findAny().get();
  }

  /** Every input hop but the info hops. */
  public List<Hop> mainInputs(Step step) {
    List<Hop> hops = new ArrayList<>(flow.inputs(step));
    hops.removeIf(this::isInfoHop);
    return hops;
  }

  /**
   * The output hops, less those by which a filter throws rows away into a dead-end Dummy. If all
   * its targets are such Dummies, the first counts as its output.
   */
  public List<Hop> liveOutputs(Step step) {
    StepFacts facts = facts(step);
    List<Hop> live = new ArrayList<>(flow.outputs(step));
    live.removeIf(hop -> facts.names(Link.Role.TARGET, hop.to().key()) && isDeadEnd(hop.to()));
    for (Link link : facts.links()) {
      for (Hop hop : flow.outputs(step)) {
        if (live.isEmpty() && hop.to().key().equals(link.stepKey())) {
          live.add(hop);
        }
      }
    }
    return live;
  }

  /** The terms of a Filter rows step that has one working output. */
  public Optional<Conjunction> conjunctionOf(Step step) {
    if (!Placement.namesTargets(facts(step))) {
      return Conjunction.of(step, true);
    }
    List<Hop> outputs = liveOutputs(step);
    List<String> outcomes =
        outputs.size() == 1 ? outcomesOn(outputs.get(0)) : Collections.emptyList();
    return outcomes.size() == 1
        ? Conjunction.of(step, outcomes.contains(Link.PASSED))
        : Optional.empty();
  }

  /** The outcomes for which a step that names its targets sends rows along the hop. */
  public List<String> outcomesOn(Hop hop) {
    return facts(hop.from()).links().stream()
        .filter(link -> link.role() == Link.Role.TARGET && link.stepKey().equals(hop.to().key()))
        .map(Link::outcome)
        .collect(Collectors.toList());
  }

  /**
   * Whether the step is a Dummy that leads nowhere, that nothing outside reads, and that may go.
   */
  public boolean isDeadEnd(Step step) {
    return step.is("Dummy")
        && flow.outputs(step).isEmpty()
        && !isTarget(step)
        && !marks().isPinned(step.name())
        && !placement().isWatched(step);
  }

  /** Whether the step is certain to run as one copy, in this JVM. */
  public boolean hasOneCopy(Step step) {
    return knowledge.variables().settled(step.copies()).orElse("").equals("1")
        && !step.isSpreadOut();
  }

  public Demand demand() {
    demand = demand == null ? new Demand(this) : demand;
    return demand;
  }

  public Waits waits() {
    waits = waits == null ? new Waits(this) : waits;
    return waits;
  }

  public Placement placement() {
    placement = placement == null ? new Placement(this) : placement;
    return placement;
  }

  /** The chain that holds the step, if it is free to move. */
  public Optional<Chain> chainOf(Step step) {
    if (chainByStep.isEmpty()) {
      chains()
          .forEach(chain -> chain.steps().forEach(member -> chainByStep.put(member.key(), chain)));
    }
    return Optional.ofNullable(chainByStep.get(step.key()));
  }

  /** The step at its place in its chain. */
  public Optional<Task> taskOf(Step step) {
    return chainOf(step).map(chain -> chain.tasks().get(chain.steps().indexOf(step)));
  }

  /** The step right before this one, if both are in one chain. */
  public Optional<Step> previousInChain(Step step) {
    return chainOf(step)
        .filter(chain -> !chain.first().equals(step))
        .map(chain -> mainInputs(step).get(0).from());
  }

  /** The runs of steps within which steps may change places. */
  public List<Chain> chains() {
    chains = chains == null ? Collections.unmodifiableList(Chains.of(this)) : chains;
    return chains;
  }
}
