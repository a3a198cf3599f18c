package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.ordering.Optimizer;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.move.Pieces;
import flowopt.rewrite.move.PushFilterIntoJoin;
import flowopt.rewrite.move.PushFilterIntoUnion;
import flowopt.rewrite.move.ReorderChain;
import flowopt.rewrite.move.SinkIntoBranch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Applies the rules for as long as one makes the flow cheaper. It runs nothing. */
public final class Planner {
  /** A smaller share of the flow's work is not worth a changed file. */
  public static final double MIN_GAIN = 0.02;

  /** Rounding, not a saving. */
  private static final double EPSILON = 1e-9;

  private static final List<Rule> MOVES =
      Arrays.asList(new PushFilterIntoJoin(), new PushFilterIntoUnion(), new SinkIntoBranch());

  private final Optimizer algorithm;
  private final OptionalInt cores;
  private final List<Rule> rules = new ArrayList<>(MOVES);

  /**
   * With a number of cores, no plan is chosen that would take longer on them. The rules are tried
   * after the moves.
   */
  public Planner(Optimizer algorithm, OptionalInt cores, List<Rule> more) {
    rules.addAll(more);
    this.algorithm = algorithm;
    this.cores = cores;
  }

  /**
   * The best plan, laid out on the canvas. If that saves less than {@link #MIN_GAIN} or than the
   * profile's noise, it is the original, changed only as far as the user's marks demand.
   */
  public Plan plan(Plan original) {
    MarkCheck.check(original.analysis(), true);
    Plan start = obeyMarks(original);
    MarkCheck.check(start.analysis(), false);
    Plan best = improve(start);
    Forecast before = start.forecast();
    double saving = before.work() - best.forecast().work();
    boolean worthIt = saving >= Math.max(MIN_GAIN * before.work(), before.noise());
    return Layout.arrange(original, worthIt ? best : start);
  }

  /** An edited copy of a finished plan, improved where the edit opened a way, and laid out. */
  public Plan refine(Plan finished, Plan edited) {
    return Layout.arrange(finished, improve(edited));
  }

  /**
   * What the rules would do to this plan but must not. Each takes a check of the whole flow, so a
   * large flow gets those of its first steps.
   */
  public List<Refusal> refusals(Plan plan) {
    Patience patience = new Patience(plan);
    List<Supplier<List<Refusal>>> checks = new ArrayList<>();
    for (Step step : plan.analysis().steps()) {
      for (Rule rule : rules) {
        rule.at(plan, step)
            .forEach(
                attempt ->
                    checks.add(
                        () ->
                            attempt
                                .refusal()
                                .map(Collections::singletonList)
                                .orElse(Collections.emptyList())));
      }
      plan.analysis()
          .chainOf(step)
          .filter(chain -> chain.first().equals(step))
          .ifPresent(
              chain -> {
                ReorderChain order = new ReorderChain(plan, chain, algorithm);
                if (order.propose(new Rewiring(plan))) {
                  checks.add(() -> order.refusals(patience));
                }
              });
    }
    return checks.stream()
        .limit(Patience.vainChecksFor(plan))
        .flatMap(check -> check.get().stream())
        .collect(Collectors.toList());
  }

  private Plan obeyMarks(Plan original) {
    Plan plan = original;
    for (Step step : original.analysis().steps()) {
      Optional<Chain> chain =
          original.analysis().marks().successors(step.name()).isEmpty()
              ? Optional.empty()
              : plan.analysis().chainOf(step);
      if (chain.isPresent() && new Pieces(plan, chain.get(), Pieces.Cut.STEPS).breaksMarks()) {
        plan = new ReorderChain(plan, chain.get(), algorithm).checked(new Patience(plan));
      }
    }
    return plan;
  }

  private Plan improve(Plan start) {
    Patience patience = new Patience(start);
    Plan plan = start;
    for (Plan before = null; !plan.equals(before); ) {
      before = plan;
      plan = reorder(plan, chain -> true, patience);
      Deque<Site> sites = new ArrayDeque<>();
      for (Step step : plan.analysis().steps()) {
        rules.forEach(rule -> sites.add(new Site(rule, step.key(), 0)));
      }
      while (!sites.isEmpty()) {
        plan =
            gather(plan, sites, patience)
                .settle((edited, keys) -> reorderAround(edited, keys, patience), this::isBetter);
      }
    }
    return plan;
  }

  /** A rule at a step, less those of its rewrites there that were tried. */
  private static final class Site {
    final Rule rule;
    final String stepKey;
    final int tried;

    Site(Rule rule, String stepKey, int tried) {
      this.rule = rule;
      this.stepKey = stepKey;
      this.tried = tried;
    }
  }

  /** Takes sites off the queue, and leaves those that must wait at its front. */
  private static Batch gather(Plan plan, Deque<Site> sites, Patience patience) {
    Batch batch = new Batch(plan, patience);
    Deque<Site> waiting = new ArrayDeque<>();
    while (!sites.isEmpty() && !batch.isClosed()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      Site site = sites.remove();
      if (!patience.isLeftFor(site.rule.getClass())) {
        continue;
      }
      if (batch.isNear(site.stepKey)) {
        waiting.add(site);
        continue;
      }
      List<Rewiring> rewrites = new ArrayList<>();
      plan.flow()
          .find(site.stepKey)
          .ifPresent(
              step ->
                  site.rule
                      .at(batch.view(), step)
                      .forEach(attempt -> attempt.edits().ifPresent(rewrites::add)));
      if (site.tried < rewrites.size()) {
        int tried =
            site.tried + (batch.add(rewrites.get(site.tried), site.rule.getClass()) ? 1 : 0);
        if (tried < rewrites.size()) {
          waiting.add(new Site(site.rule, site.stepKey, tried));
        }
      }
    }
    waiting.descendingIterator().forEachRemaining(sites::addFirst);
    return batch;
  }

  private Plan reorderAround(Plan plan, Set<String> keys, Patience patience) {
    return reorder(
        plan,
        chain -> chain.steps().stream().anyMatch(step -> keys.contains(step.key())),
        patience);
  }

  /**
   * Reorders the chosen chains at once, or one at a time if that is refused or would take longer.
   */
  private Plan reorder(Plan plan, Predicate<Chain> chosen, Patience patience) {
    Rewiring edits = new Rewiring(plan);
    Set<Step> changed = new HashSet<>();
    List<Step> firsts = new ArrayList<>();
    for (Chain chain : plan.analysis().chains()) {
      // Neighbours both edit the hop between them, so one waits for the next round.
      if (patience.isLeftFor(ReorderChain.class)
          && chosen.test(chain)
          && !touches(chain, changed)
          && new ReorderChain(plan, chain, algorithm).propose(edits)) {
        changed.addAll(chain.steps());
        firsts.add(chain.first());
      }
    }
    Optional<Plan> together =
        firsts.size() < 2
            ? Optional.empty()
            : edits.check().plan().filter(all -> isBetter(all, plan));
    if (together.isPresent()) {
      return patience.gain(edits.credited(together.get(), ReorderChain.class));
    }
    Plan result = plan;
    for (Step first : firsts) {
      Optional<Chain> chain = result.flow().find(first.name()).flatMap(result.analysis()::chainOf);
      Plan next =
          chain.isPresent() && patience.isLeftFor(ReorderChain.class)
              ? new ReorderChain(result, chain.get(), algorithm).checked(patience)
              : result;
      if (isBetter(next, result)) {
        result = patience.gain(next);
      } else {
        patience.waste(ReorderChain.class);
      }
    }
    return result;
  }

  private static boolean touches(Chain chain, Set<Step> others) {
    Analysis analysis = chain.analysis();
    for (Step step : others.isEmpty() ? Collections.<Step>emptyList() : chain.steps()) {
      if (analysis.flow().inputs(step).stream().map(Hop::from).anyMatch(others::contains)
          || analysis.flow().outputs(step).stream().map(Hop::to).anyMatch(others::contains)) {
        return true;
      }
    }
    return false;
  }

  private boolean isBetter(Plan candidate, Plan present) {
    Forecast after = candidate.forecast();
    Forecast before = present.forecast();
    return after.work() < before.work() * (1 - EPSILON)
        && (!cores.isPresent()
            || after.wall(cores.getAsInt()) <= before.wall(cores.getAsInt()) * (1 + EPSILON));
  }
}
