package flowopt.rewrite;

import flowopt.analysis.Chain;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/**
 * Rewrites of one plan that lie apart, applied at once. Analysing a flow afresh takes time in
 * proportion to its size, so doing that for each rewrite would be quadratic.
 */
final class Batch {
  /** A flow up to this size takes one rewrite at a time, so that each sees the gain of the last. */
  private static final int SMALL_FLOW = 60;

  private final Plan plan;
  private final Patience patience;
  private final List<Entry> entries = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private Plan view;
  private boolean closed;

  private static final class Entry {
    final Rewiring edits;
    final Class<?> rule;

    Entry(Rewiring edits, Class<?> rule) {
      this.edits = edits;
      this.rule = rule;
    }
  }

  Batch(Plan plan, Patience patience) {
    this.plan = plan;
    this.patience = patience;
    view = plan;
  }

  /** The plan as rules must see it: the names that the batch adds are not free. */
  Plan view() {
    return view;
  }

  boolean isClosed() {
    return closed;
  }

  boolean isNear(String stepKey) {
    return taken.contains(stepKey);
  }

  /** Returns false if the rewrite must wait for the next batch. */
  boolean add(Rewiring edits, Class<?> rule) {
    Set<String> surroundings = region(edits, plan);
    for (String key : new ArrayList<>(surroundings)) {
      plan.flow()
          .find(key)
          .ifPresent(
              step -> {
                plan.flow().inputs(step).forEach(hop -> surroundings.add(hop.from().key()));
                plan.flow().outputs(step).forEach(hop -> surroundings.add(hop.to().key()));
              });
    }
    if (!Collections.disjoint(taken, surroundings)) {
      return false;
    }
    entries.add(new Entry(edits, rule));
    taken.addAll(surroundings);
    view = view.reserving(edits.touched());
    closed = plan.flow().steps().size() <= SMALL_FLOW;
    return true;
  }

  /** The keys of the steps that a rewrite touches, and of all in their chains. */
  private static Set<String> region(Rewiring edits, Plan plan) {
    Set<String> keys = new HashSet<>(edits.touched());
    for (String key : edits.touched()) {
      plan.flow()
          .find(key)
          .flatMap(plan.analysis()::chainOf)
          .map(Chain::steps)
          .ifPresent(steps -> steps.forEach(step -> keys.add(step.key())));
    }
    return keys;
  }

  /**
   * The plan with those rewrites that pass the check, and save work once the chains around them are
   * reordered.
   *
   * @param reorder reorders the chains that hold any of the keys
   * @param isBetter whether the first plan may replace the second
   */
  Plan settle(BiFunction<Plan, Set<String>, Plan> reorder, BiPredicate<Plan, Plan> isBetter) {
    return settle(entries, reorder, isBetter);
  }

  private Plan settle(
      List<Entry> tried,
      BiFunction<Plan, Set<String>, Plan> reorder,
      BiPredicate<Plan, Plan> isBetter) {
    if (tried.stream().noneMatch(entry -> patience.isLeftFor(entry.rule))) {
      return plan;
    }
    Rewiring all = new Rewiring(plan);
    tried.forEach(entry -> all.absorb(entry.edits));
    Plan edited = all.check().plan().orElse(null);
    if (edited == null) {
      return settleHalves(tried, reorder, isBetter);
    }
    List<Move> moves = new ArrayList<>();
    tried.forEach(entry -> moves.addAll(entry.edits.moves(entry.rule, saving(entry, edited))));
    Plan result = reorder.apply(edited.after(moves), all.touched());

    List<Entry> paying = new ArrayList<>(tried);
    paying.removeIf(entry -> tried.size() > 1 && saving(entry, result) <= 0);
    if (paying.size() < tried.size()) {
      tried.stream()
          .filter(entry -> !paying.contains(entry))
          .map(entry -> entry.rule)
          .distinct()
          .forEach(patience::waste);
      return settle(paying, reorder, isBetter);
    }
    return isBetter.test(result, plan)
        ? patience.gain(result)
        : settleHalves(tried, reorder, isBetter);
  }

  /**
   * Tries the first rule's rewrites apart from the others, since those of a rule tend to fail
   * together, and then each half. Whatever is left out comes up again in the next round.
   */
  private Plan settleHalves(
      List<Entry> tried,
      BiFunction<Plan, Set<String>, Plan> reorder,
      BiPredicate<Plan, Plan> isBetter) {
    Class<?> rule = tried.get(0).rule;
    List<Entry> first = new ArrayList<>(tried);
    first.removeIf(entry -> !entry.rule.equals(rule));
    if (first.size() == tried.size()) {
      patience.waste(rule);
      first = tried.subList(0, tried.size() / 2);
    }
    List<Entry> second = new ArrayList<>(tried);
    second.removeAll(new HashSet<>(first));
    Plan result = settle(first, reorder, isBetter);
    return !result.equals(plan) || first.isEmpty() ? result : settle(second, reorder, isBetter);
  }

  /** A rewrite leaves the rows beyond its region as they were, so all that it saves lies inside. */
  private double saving(Entry entry, Plan after) {
    Set<String> keys = region(entry.edits, plan);
    keys.addAll(region(entry.edits, after));
    return work(plan, keys) - work(after, keys);
  }

  private static double work(Plan plan, Set<String> keys) {
    double work = 0;
    for (String key : keys) {
      Step step = plan.flow().find(key).orElse(null);
      work += step == null ? 0 : plan.forecast().work(step);
    }
    return work;
  }
}
