package flowopt.rewrite.move;

import flowopt.BadInputException;
import flowopt.analysis.Chain;
import flowopt.analysis.Objection;
import flowopt.analysis.Task;
import flowopt.ktr.Step;
import flowopt.ordering.CycleException;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Precedence;
import flowopt.rewrite.MarkCheck;
import flowopt.rewrite.Patience;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Refusal;
import flowopt.rewrite.Rewiring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts the steps of one chain, and the terms of its filters, in their cheapest legal order. */
public final class ReorderChain {
  /** A smaller share of a chain's work is not worth a diff. */
  private static final double MIN_SAVING = 0.01;

  private final Plan plan;
  private final Chain chain;
  private final Optimizer algorithm;
  private final List<Pieces> cuts = new ArrayList<>();
  private final List<Refusal> refusals = new ArrayList<>();

  public ReorderChain(Plan plan, Chain chain, Optimizer algorithm) {
    this.plan = plan;
    this.chain = chain;
    this.algorithm = algorithm;
    boolean worthAsking = false;
    for (Task task : chain.tasks()) {
      worthAsking |= task.drops() || task.facts().multiplies();
      worthAsking |= !plan.analysis().marks().successors(task.step().name()).isEmpty();
    }
    if (worthAsking) {
      Pieces whole = new Pieces(plan, chain, Pieces.Cut.STEPS);
      cuts.add(whole);
      if (IntStream.range(0, whole.size()).anyMatch(i -> whole.get(i).terms.size() > 1)) {
        cuts.add(new Pieces(plan, chain, Pieces.Cut.TERMS));
      }
    }
  }

  /** Adds the chain's best order to the edits. Returns false if it has that order already. */
  public boolean propose(Rewiring edits) {
    return best().filter(best -> wire(best, best.order, edits)).isPresent();
  }

  /**
   * The plan with the best order that passes the check. The constraints come from pairs of steps,
   * so where the check refuses an order, the swap that spoils it becomes a further constraint.
   */
  public Plan checked(Patience patience) {
    for (Optional<Candidate> best = best();
        best.isPresent() && patience.isLeftFor(ReorderChain.class);
        best = best()) {
      Candidate candidate = best.get();
      Rewiring edits = new Rewiring(plan);
      wire(candidate, candidate.order, edits);
      Optional<Plan> result = edits.check().plan();
      if (result.isPresent()) {
        return edits.credited(result.get(), ReorderChain.class);
      }
      patience.waste(ReorderChain.class);
      Swaps swaps = new Swaps(candidate.order);
      int count =
          swaps.firstBad(
              order -> {
                patience.waste(ReorderChain.class);
                return objectionTo(candidate, order).isPresent();
              });
      Objection hold = objectionTo(candidate, swaps.orderAfter(count)).get();
      int[] pair = swaps.pairOf(count);
      candidate.pieces.learn(pair[0], pair[1], hold);
      String wish = "move ahead of " + candidate.pieces.get(pair[0]).origin;
      refusals.add(new Refusal(candidate.pieces.get(pair[1]).origin.name(), wish, hold));
    }
    return plan;
  }

  /** The swaps that would pay, and that the check refuses. */
  public List<Refusal> refusals(Patience patience) {
    checked(patience);
    return refusals;
  }

  private Optional<Objection> objectionTo(Candidate candidate, int[] order) {
    Rewiring edits = new Rewiring(plan);
    return wire(candidate, order, edits)
        ? edits.check().objection()
        : Objection.because("a step would then miss a field");
  }

  private boolean wire(Candidate candidate, int[] order, Rewiring edits) {
    Optional<Arrangement> arrangement =
        Arrangement.of(chain, candidate.pieces.fuse(order, edits::freeName), edits::freeName);
    arrangement.ifPresent(
        arranged ->
            edits
                .lay(chain, Arrangement.put(edits, arranged.pieces()))
                .because(
                    new Narration(plan, candidate.pieces, arranged)
                        .move(presentWork() - candidate.work)));
    return arrangement.isPresent();
  }

  private double presentWork() {
    return chain.steps().stream().mapToDouble(plan.forecast()::work).sum();
  }

  private Optional<Candidate> best() {
    List<Candidate> candidates = new ArrayList<>();
    cuts.forEach(pieces -> addCandidates(pieces, candidates));
    double bar =
        cuts.stream().anyMatch(Pieces::breaksMarks)
            ? Double.POSITIVE_INFINITY
            : presentWork() * (1 - MIN_SAVING);
    Candidate best = null;
    for (Candidate candidate : candidates) {
      if (candidate.work < bar) {
        best = candidate;
        // Candidates come plainest first, and a more elaborate one must earn its place.
        bar = candidate.work * (1 - MIN_SAVING);
      }
    }
    return Optional.ofNullable(best);
  }

  private void addCandidates(Pieces pieces, List<Candidate> candidates) {
    Optional<Candidate> free = candidate(pieces, precedence(pieces));
    if (!pieces.breaksMarks() && !free.filter(candidate -> !candidate.restores).isPresent()) {
      candidate(pieces, pieces.precedence(true)).ifPresent(candidates::add);
    }
    free.ifPresent(candidates::add);
  }

  private Precedence precedence(Pieces pieces) {
    try {
      return pieces.precedence(false);
    } catch (CycleException e) {
      throw refusal(pieces, e);
    }
  }

  private BadInputException refusal(Pieces pieces, CycleException cause) {
    int[] cycle = cause.tasks();
    List<String> reasons = new ArrayList<>();
    for (int i = 0; i < cycle.length; i++) {
      int first = cycle[i];
      int second = cycle[(i + 1) % cycle.length];
      if (first < second) {
        pieces.hold(first, second).ifPresent(hold -> reasons.add(hold.reason()));
      }
    }
    reasons.removeIf(Pieces.MARKED::equals);
    List<Step> steps =
        Arrays.stream(cycle).mapToObj(i -> pieces.get(i).origin).collect(Collectors.toList());
    return MarkCheck.refusal(plan.analysis(), steps, reasons, cause);
  }

  private Optional<Candidate> candidate(Pieces pieces, Precedence precedence) {
    int[] order = ChainOrder.best(plan, pieces, precedence, algorithm);
    if (Arrays.equals(order, IntStream.range(0, order.length).toArray())) {
      return Optional.of(new Candidate(pieces, order, Double.POSITIVE_INFINITY, false));
    }
    Rewiring draft = new Rewiring(plan);
    return Arrangement.of(chain, pieces.fuse(order, draft::freeName), draft::freeName)
        .map(arranged -> new Candidate(pieces, order, arranged.work(plan), arranged.restores()));
  }

  private static final class Candidate {
    final Pieces pieces;
    final int[] order;
    final double work;
    final boolean restores;

    Candidate(Pieces pieces, int[] order, double work, boolean restores) {
      this.pieces = pieces;
      this.order = order;
      this.work = work;
      this.restores = restores;
    }
  }
}
