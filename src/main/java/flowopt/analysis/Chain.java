package flowopt.analysis;

import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Steps that follow each other, each free to move. Rows may enter by several hops and leave by
 * several. Info hops and dead-end Dummies hang on their steps and move with them.
 */
public final class Chain {
  /** Stands for the step before, whichever that will be. No real name can equal it. */
  private static final String MAIN_INPUT = "\0";

  private final Analysis analysis;
  private final List<Step> steps;
  private final List<Task> tasks = new ArrayList<>();

  Chain(Analysis analysis, List<Step> steps) {
    this.analysis = analysis;
    this.steps = Collections.unmodifiableList(steps);
    for (Step step : steps) {
      tasks.add(task(analysis.facts(step), analysis.input(step)));
    }
  }

  public Analysis analysis() {
    return analysis;
  }

  public List<Step> steps() {
    return steps;
  }

  public List<Task> tasks() {
    return Collections.unmodifiableList(tasks);
  }

  public Step first() {
    return steps.get(0);
  }

  public Step last() {
    return steps.get(steps.size() - 1);
  }

  public List<Hop> entries() {
    return analysis.mainInputs(first());
  }

  public List<Hop> exits() {
    return analysis.liveOutputs(last());
  }

  public Stream input() {
    return analysis.input(first());
  }

  public Schema output() {
    return analysis.facts(last()).output();
  }

  /** Whether the last step deals or copies its rows to several steps or copies. */
  public boolean fansOut() {
    return exits().size() > 1 || !analysis.hasOneCopy(exits().get(0).to());
  }

  /** Whether the run may depend on how many rows the chain's hops can hold. */
  public boolean isTight() {
    for (Step step : steps) {
      if (analysis.flow().inputs(step).stream().anyMatch(analysis.waits()::isTight)) {
        return true;
      }
    }
    return exits().stream().anyMatch(analysis.waits()::isTight);
  }

  /**
   * What a step, changed or new, would do with the given rows. It has the info inputs and the
   * assertions of its origin.
   */
  public Task place(Step step, Stream input, Step origin) {
    Map<String, Schema> inputs = new LinkedHashMap<>();
    inputs.put(MAIN_INPUT, input.schema());
    Set<String> filled = new HashSet<>();
    if (analysis.flow().find(origin.name()).isPresent()) {
      filled.addAll(analysis.filledInputs(origin));
      for (Hop hop : analysis.flow().inputs(origin)) {
        if (analysis.isInfoHop(hop)) {
          inputs.put(hop.from().key(), analysis.stream(hop).schema());
        }
      }
    }
    Knowledge knowledge =
        analysis.knowledge().withMarks(analysis.marks().inherit(step.name(), origin.name()));
    return task(Describer.describe(analysis.flow(), knowledge, step, inputs, filled), input);
  }

  private static Task task(StepFacts facts, Stream input) {
    // In a chain only one target does work, so any other is a dead end.
    long targets =
        facts.links().stream()
            .filter(link -> link.role() == Link.Role.TARGET)
            .map(Link::stepKey)
            .distinct()
            .count();
    return new Task(facts, input, targets > 1);
  }

  @Override
  public String toString() {
    return steps.stream().map(Step::name).collect(Collectors.joining(" > "));
  }
}
