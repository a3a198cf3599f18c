package flowopt.profile.sample;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A flow with the steps of its mappings in it, and the way back from their figures. */
public final class Mappings {
  /** A mapping may call itself. */
  private static final int MOST_CALLS = 50;

  private final Analysis original;
  private final Analysis inlined;

  /** A mapping that the profile has figures of was allowed to run, and stays as it is. */
  public Mappings(Analysis original, Profile known) {
    this.original = original;
    Analysis all = original;
    Set<String> tried = new HashSet<>();
    original.steps().stream()
        .filter(step -> isCall(step) && known.of(step).isPresent())
        .forEach(step -> tried.add(step.key()));
    for (Step call = nextCall(all, tried);
        call != null && tried.size() <= MOST_CALLS;
        call = nextCall(all, tried)) {
      all = inline(all, call).orElse(all);
    }
    inlined = all;
  }

  private static @Nullable Step nextCall(Analysis flow, Set<String> tried) {
    for (Step step : flow.steps()) {
      if (isCall(step)
          && !flow.marks().holds(step.name(), AssertedFact.TARGET)
          && tried.add(step.key())) {
        return step;
      }
    }
    return null;
  }

  private static boolean isCall(Step step) {
    return step.is("Mapping") || step.is("SimpleMapping");
  }

  /** The marks that the mapping's steps carry count too, since one may be marked as a target. */
  private Optional<Analysis> inline(Analysis flow, Step call) {
    Variables given = original.knowledge().variables();
    Map<String, String> defaults = new HashMap<>();
    flow.flow()
        .xml()
        .all("info/parameters/parameter")
        .forEach(each -> defaults.put(each.text("name"), each.text("default_value")));
    try {
      return Inlining.of(flow.flow(), call, given.expecting(defaults))
          .map(
              whole ->
                  Analysis.of(
                      whole,
                      flow.knowledge()
                          .withMarks(
                              flow.marks().forget(call.name()).plus(StoredMarks.read(whole)))));
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  public Analysis inlined() {
    return inlined;
  }

  /** The name of the original's step that a step of the inlined flow is, or is a part of. */
  public String ownerOf(String name) {
    return original.steps().stream()
        .filter(
            step ->
                isCall(step)
                    && !original.flow().find(name).isPresent()
                    && name.startsWith(Inlining.prefix(step)))
        .map(Step::name)
        .findFirst()
        .orElse(name);
  }

  /** The figures of one of the original's steps. A mapping has them if all its steps ran. */
  public Optional<StepProfile> figuresOf(Step step, Map<Step, StepProfile> figures) {
    List<Step> parts = new ArrayList<>(inlined.steps());
    Set<Step> started = inlined.flow().started();
    parts.removeIf(part -> !ownerOf(part.name()).equals(step.name()) || !started.contains(part));
    if (parts.isEmpty() || !figures.keySet().containsAll(parts)) {
      return Optional.empty();
    }
    if (!isCall(step)) {
      return Optional.ofNullable(figures.get(parts.get(0)));
    }
    return Optional.of(sum(step, parts, part -> Objects.requireNonNull(figures.get(part))));
  }

  private StepProfile sum(Step call, List<Step> parts, Function<Step, StepProfile> figures) {
    StepProfile entry =
        figures.apply(
            parts.stream()
                .filter(
                    part ->
                        inlined.flow().inputs(part).stream()
                            .anyMatch(hop -> !parts.contains(hop.from())))
                .findFirst()
                .orElse(parts.get(0)));
    double in = Math.max(1, entry.rows().in());
    double cpu = 0;
    double wall = 0;
    double fixed = 0;
    for (Step part : parts) {
      StepProfile own = figures.apply(part);
      double rows = own.rows().in() > 0 ? own.rows().in() : own.rows().written();
      cpu += own.times().cpuNanosPerRow() * rows / in;
      wall += own.times().wallNanosPerRow() * rows / in;
      fixed += own.times().fixedNanos();
    }
    StepRows exit = inlined.flow().find(call.name()).map(figures).orElse(entry).rows();
    Map<String, Double> out =
        inlined.flow().find(call.name()).isPresent() ? exit.out() : Collections.emptyMap();
    return new StepProfile(
        new StepRows(entry.rows().in(), exit.written(), out, Collections.emptyList(), exit.basis()),
        new StepTimes(entry.times().sampleRows(), cpu, wall, fixed, entry.times().noise()),
        Collections.emptyList());
  }
}
