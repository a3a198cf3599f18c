package flowopt.rewrite;

import flowopt.BadInputException;
import flowopt.analysis.Chain;
import flowopt.analysis.Task;
import flowopt.ktr.Step;
import flowopt.ordering.CycleException;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Precedence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts the steps of one chain, and the terms of its filters, in their cheapest legal order. */
final class ReorderChain {
  /** A smaller share of a chain's work is not worth a diff. */
  private static final double MIN_SAVING = 0.01;

  private final Plan plan;
  private final Chain chain;
  private final Optimizer algorithm;
  private final Pieces whole;

  private ReorderChain(Plan plan, Chain chain, Optimizer algorithm) {
    this.plan = plan;
    this.chain = chain;
    this.algorithm = algorithm;
    whole = new Pieces(plan, chain, Pieces.Cut.STEPS);
  }

  /** Adds the chain's best order to the edits. Returns false if it has that order already. */
  static boolean apply(Plan plan, Chain chain, Optimizer algorithm, Rewiring edits) {
    boolean worthAsking = false;
    for (Task task : chain.tasks()) {
      worthAsking |= task.drops() || task.facts().multiplies();
      worthAsking |= !plan.analysis().marks().successors(task.step().name()).isEmpty();
    }
    return worthAsking && new ReorderChain(plan, chain, algorithm).apply(edits);
  }

  private boolean apply(Rewiring edits) {
    List<Candidate> candidates = new ArrayList<>();
    addCandidates(whole, candidates);
    if (IntStream.range(0, whole.size()).anyMatch(i -> whole.get(i).terms.size() > 1)) {
      addCandidates(new Pieces(plan, chain, Pieces.Cut.TERMS), candidates);
    }
    double present = chain.steps().stream().mapToDouble(plan.forecast()::work).sum();
    double bar = whole.breaksMarks() ? Double.POSITIVE_INFINITY : present * (1 - MIN_SAVING);
    Candidate best = null;
    for (Candidate candidate : candidates) {
      if (candidate.work < bar) {
        best = candidate;
        // Candidates come plainest first, and a more elaborate one must earn its place.
        bar = candidate.work * (1 - MIN_SAVING);
      }
    }
    if (best == null) {
      return false;
    }
    Arrangement arrangement =
        Arrangement.of(chain, best.pieces.fuse(best.order, edits::freeName), edits::freeName).get();
    edits.lay(chain, Arrangement.put(edits, arrangement.pieces()));
    edits.because(new Narration(plan, best.pieces, arrangement).move(present - best.work));
    return true;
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
