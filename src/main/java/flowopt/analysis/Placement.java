package flowopt.analysis;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Union;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which steps must keep their place whatever their neighbours are, and why. */
public final class Placement {
  private static final Pattern QUOTED = Pattern.compile("(?=[\"']([^\"'\\r\\n]{1,255})[\"'])");

  private static final String COPIES = "it may run in several copies, partitions or servers";

  private final Analysis analysis;
  private final ReusedNames reusedNames;
  private final Listing listing;
  private final Set<Step> atRisk;
  private final Flow flow;
  private final Map<String, String> watchers = new HashMap<>();
  private final Map<Step, Set<Step>> awaited = new HashMap<>();
  private final Map<String, Step> tableWriters = new HashMap<>();

  Placement(Analysis analysis) {
    this.analysis = analysis;
    flow = analysis.flow();
    reusedNames = new ReusedNames(analysis);
    atRisk = HeldKeys.atRisk(analysis);
    listing = new Listing(analysis);
    for (Step step : flow.steps()) {
      StepFacts facts = analysis.facts(step);
      facts.tablesWritten().forEach(table -> tableWriters.putIfAbsent(table, step));
      for (Link link : facts.links()) {
        if (link.role() == Link.Role.WATCHED || lacksHop(step, link)) {
          watchers.put(link.stepKey(), step.toString());
        }
        if (link.role() == Link.Role.WATCHED && facts.waitsForWatched()) {
          noteAwaited(step, link.stepKey());
        }
      }
      if (!facts.isUnderstood()) {
        noteNames(step.xml(), step);
      }
    }
    for (Element handler : flow.errorHandlers()) {
      String target = Names.key(handler.text("target_step"));
      flow.find(handler.text("source_step"))
          .filter(source -> !feeds(source, target))
          .ifPresent(source -> watchers.put(target, "the error handling of " + source));
    }
    for (Element table : flow.xml().find("info/log").orElse(Element.of("log")).children()) {
      for (Element field : table.all("field")) {
        if (!field.text("subject").isEmpty()) {
          watchers.put(Names.key(field.text("subject")), "a log table");
        }
      }
    }
  }

  /** A name without its hop does nothing, until a move makes the two steps neighbours. */
  private boolean lacksHop(Step step, Link link) {
    return link.role() == Link.Role.TARGET && !feeds(step, link.stepKey());
  }

  private boolean feeds(Step step, String stepKey) {
    return flow.outputs(step).stream().anyMatch(hop -> hop.to().key().equals(stepKey));
  }

  /** Any value of a step that is not understood, or any quoted text in it, may name a step. */
  private void noteNames(Element xml, Step owner) {
    for (Element child : xml.children()) {
      boolean ownType = child.is("type") && xml.equals(owner.xml());
      if (!ownType) {
        noteNames(child, owner);
      }
    }
    List<String> names = new ArrayList<>();
    names.add(xml.text());
    if (xml.text().indexOf('"') >= 0 || xml.text().indexOf('\'') >= 0) {
      for (Matcher quoted = QUOTED.matcher(xml.text()); quoted.find(); ) {
        names.add(quoted.group(1));
      }
    }
    for (String name : names) {
      if (!name.isEmpty() && !name.equalsIgnoreCase(owner.name()) && flow.find(name).isPresent()) {
        watchers.put(Names.key(name), owner.toString());
        noteAwaited(owner, name);
      }
    }
  }

  private void noteAwaited(Step waiter, String name) {
    flow.find(name).ifPresent(awaited.computeIfAbsent(waiter, step -> new HashSet<>())::add);
  }

  /** For each step that may read no row until others have finished, those others. */
  Map<Step, Set<Step>> awaited() {
    return awaited;
  }

  public Listing listing() {
    return listing;
  }

  /** Whether a step or a log table refers to this step in a way that cannot follow a move. */
  public boolean isWatched(Step step) {
    return watchers.containsKey(step.key());
  }

  /** The step that may write a table which this one reads, unless the user says that none does. */
  public Optional<Step> tableWriter(Step step) {
    if (!analysis.marks().holds(step.name(), AssertedFact.TABLE_IS_STABLE)) {
      for (String table : analysis.facts(step).tablesRead()) {
        for (Map.Entry<String, Step> writer : tableWriters.entrySet()) {
          if (table.isEmpty() || writer.getKey().isEmpty() || table.equals(writer.getKey())) {
            return Optional.of(writer.getValue());
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Why the step cannot be part of a chain. A reason completes "It stays put because". */
  public Optional<Objection> hold(Step step) {
    Optional<Objection> hold = inPlace(step);
    if (hold.isPresent()) {
      return hold;
    }
    if (flow.outputs(step).isEmpty()) {
      return Objection.because("it ends the flow");
    }
    return routes(step) ? Objection.because("it sends rows to several steps") : Optional.empty();
  }

  /** Whether the step picks for each row among several outputs that do work. */
  public boolean routes(Step step) {
    return namesTargets(analysis.facts(step)) && analysis.liveOutputs(step).size() > 1;
  }

  /** As {@link #hold}, but content with a step that routes rows or ends the flow. */
  public Optional<Objection> inPlace(Step step) {
    StepFacts facts = analysis.facts(step);
    if (facts.fixedReason().isPresent() && !analysis.marks().isPinned(step.name())) {
      return Objection.because(facts.fixedReason().get());
    }
    if (analysis.mainInputs(step).isEmpty() && !analysis.marks().isPinned(step.name())) {
      return Objection.because("it is a source");
    }
    Optional<Objection> anchor = anchor(step);
    return anchor.isPresent() || analysis.hasOneCopy(step) ? anchor : Objection.because(COPIES);
  }

  /**
   * Why no rewrite may change the step, or anything that it sees. A source, a join or a step in
   * plain copies does not move, but may get other rows or go.
   */
  public Optional<Objection> anchor(Step step) {
    StepFacts facts = analysis.facts(step);
    if (analysis.marks().isPinned(step.name())) {
      return Objection.because("it is pinned");
    }
    boolean source = flow.inputs(step).isEmpty() && facts.isUnderstood();
    boolean plain =
        !analysis.isTarget(step) && (source || facts.join().isPresent() || facts.concatenates());
    if (facts.leavesTrace() && !analysis.isTarget(step)) {
      return Objection.because("it tells a job which files it has read");
    }
    if (facts.fixedReason().isPresent() && !plain) {
      return Objection.because(facts.fixedReason().get());
    }
    if (reusedNames.holds(step)) {
      return Objection.because(
          "the old name of a renamed field is used again, which Kettle can fail on in another order");
    }
    if (atRisk.contains(step)) {
      return Objection.because(
          "a sort that drops duplicates may still hold rows whose keys are changed here or later");
    }
    Optional<Objection> wiring = wiring(step);
    Optional<Step> writer = source ? Optional.empty() : tableWriter(step);
    return wiring.isPresent() || !writer.isPresent()
        ? wiring
        : Objection.unless(
            step,
            AssertedFact.TABLE_IS_STABLE,
            writer.get() + " may write the table that it reads");
  }

  /** Whether the step depends on every column of its input, in its position. */
  public boolean seesWholeRows(Step step) {
    // Which field picks a row's partition is not tracked.
    return analysis.facts(step).readsAll()
        || reusedNames.needsItsWidth(step)
        || analysis.handlesErrors(step)
        || isWatched(step)
        || step.isSpreadOut()
        || flow.inputs(step).stream().anyMatch(hop -> hop.from().isSpreadOut());
  }

  /** Whether the step reads a table, in a flow that writes to one. A view can join any two. */
  public boolean readsWhatMayChange(Step step) {
    return !tableWriters.isEmpty()
        && !analysis.facts(step).tablesRead().isEmpty()
        && !analysis.marks().holds(step.name(), AssertedFact.TABLE_IS_STABLE);
  }

  /** Why the hops around a step cannot be changed, whatever kind of step it is. */
  private Optional<Objection> wiring(Step step) {
    StepFacts facts = analysis.facts(step);
    boolean plainCopies = facts.worksRowByRow() && facts.links().isEmpty() && !step.isSpreadOut();
    if (!analysis.hasOneCopy(step) && !plainCopies) {
      return Objection.because(COPIES);
    }
    if (analysis.handlesErrors(step)) {
      return Objection.because("its error handling must see every row");
    }
    if (isWatched(step)) {
      return Objection.because(watchers.get(step.key()) + " refers to it by name");
    }
    List<Step> inputs = flow.inputs(step).stream().map(Hop::from).collect(Collectors.toList());
    List<Step> outputs = flow.outputs(step).stream().map(Hop::to).collect(Collectors.toList());
    Set<Step> neighbours = new HashSet<>(inputs);
    neighbours.addAll(outputs);
    if (neighbours.size() < inputs.size() + outputs.size()) {
      return Objection.because("one of its hops is in the file twice");
    }
    if (neighbours.stream().anyMatch(Step::isSpreadOut)) {
      return Objection.because("its neighbour is partitioned or clustered");
    }
    if (namesTargets(facts) && !targetsMatchHops(facts, outputs)) {
      return Objection.because("its target steps and its hops do not match one to one");
    }
    if (listing.needsRows(step) && !analysis.marks().holds(step.name(), AssertedFact.NEVER_FAILS)) {
      return Objection.unless(
          step,
          AssertedFact.NEVER_FAILS,
          "it may fail if it gets no rows"
              + (facts.needsRows() ? "" : ", since not all of its input's fields are declared"));
    }
    List<Hop> main = analysis.mainInputs(step);
    return main.size() > 1 && !facts.join().isPresent() && !analysis.isDeadEnd(step)
        ? merging(facts, main)
        : Optional.empty();
  }

  /**
   * Only the step in which streams meet sees each one's formats. Later ones get the first row's.
   */
  private Optional<Objection> merging(StepFacts facts, List<Hop> main) {
    List<Schema> streams =
        main.stream().map(hop -> analysis.stream(hop).schema()).collect(Collectors.toList());
    if (!Union.alike(streams)) {
      return Objection.because("it merges streams that are not known to have the same columns");
    }
    return readByEachInput(facts, streams)
        .flatMap(
            column ->
                Objection.because(
                    "it reads " + column + " by each input's own format, and those may differ"));
  }

  /** A column that the step would read otherwise if the streams had met before it. */
  public static Optional<Column> readByEachInput(StepFacts facts, List<Schema> streams) {
    return facts.reads().stream()
        .map(Read::column)
        .filter(
            column ->
                Union.differIn(streams, column.name(), aspect -> facts.notices(column, aspect)))
        .findFirst();
  }

  /** A named target is sent rows only through a hop, and only in its first copy. */
  private boolean targetsMatchHops(StepFacts facts, List<Step> outputs) {
    Set<String> named = new HashSet<>();
    for (Link link : facts.links()) {
      if (link.role() == Link.Role.TARGET) {
        named.add(link.stepKey());
      }
    }
    return named.equals(outputs.stream().map(Step::key).collect(Collectors.toSet()))
        && outputs.stream().allMatch(analysis::hasOneCopy);
  }

  /** Whether the step sends rows to outputs that its settings name. */
  public static boolean namesTargets(StepFacts facts) {
    for (Link link : facts.links()) {
      if (link.role() == Link.Role.TARGET) {
        return true;
      }
    }
    return false;
  }
}
