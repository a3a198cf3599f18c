package flowopt.rewrite.move;

import flowopt.analysis.Vetoes;
import flowopt.ktr.Step;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Tells a new order of a chain as the fewest steps that moved, each with its reason. */
final class Narration {
  private final Plan plan;
  private final Pieces pieces;
  private final Arrangement arrangement;
  private final List<Piece> order;
  private final Vetoes vetoes;

  Narration(Plan plan, Pieces pieces, Arrangement arrangement) {
    this.plan = plan;
    this.pieces = pieces;
    this.arrangement = arrangement;
    order = arrangement.pieces();
    vetoes = plan.analysis().marks().vetoes();
  }

  Move move(double savedNanos) {
    List<Move.Change> changes = new ArrayList<>();
    List<String> caveats = new ArrayList<>(arrangement.carried());
    List<Move.SortBound> bounds = new ArrayList<>();
    boolean[] stays = stays();
    for (int i = 0; i < order.size(); i++) {
      Piece piece = order.get(i);
      List<Piece> passed = overtaken(i);
      List<Piece> passedBy = overtakers(i);
      if (!stays[i] || !piece.isWhole()) {
        changes.add(change(piece, passed, passedBy));
      }
      passed.removeIf(other -> !other.task.facts().throwReason().isPresent());
      if (piece.task.drops() && !passed.isEmpty()) {
        caveats.add(noLongerFails(piece.task.step(), steps(passed)));
      }
      if (!(overtaken(i).isEmpty() && passedBy.isEmpty())
          && piece.task.facts().sorts()
          && pieces.reliesOnBuffer(piece)) {
        long buffer = piece.task.facts().sortBuffer().getAsLong();
        bounds.add(
            new Move.SortBound(
                piece.origin.name(), buffer, plan.forecast().rowsAtMost(piece.origin)));
      }
    }
    if (arrangement.restores()) {
      Step restore = order.get(order.size() - 1).task.step();
      String what = restore + " is added";
      String why = "a later step sees the order of the columns";
      changes.add(new Move.Change(restore.name(), what, why, what, swapsOfColumns()));
    }
    return new Move(changes, caveats, bounds, savedNanos);
  }

  static String noLongerFails(Step dropper, Collection<Step> spared) {
    return "rows that " + dropper + " drops can no longer fail " + Move.list(spared);
  }

  private Move.Change change(Piece piece, List<Piece> passed, List<Piece> passedBy) {
    Step step = piece.task.step();
    String what = step.toString();
    if (!piece.isWhole()) {
      what +=
          step.key().equals(piece.origin.key())
              ? " has other terms or another order of them"
              : " takes terms from " + piece.origin;
      what += passed.isEmpty() && passedBy.isEmpty() ? "" : ", and";
    }
    what += passed.isEmpty() ? "" : " now runs before " + Move.list(steps(passed));
    what += passed.isEmpty() || passedBy.isEmpty() ? "" : ", and";
    what += passedBy.isEmpty() ? "" : " now runs after " + Move.list(steps(passedBy));
    List<String> acts = new ArrayList<>();
    passed.forEach(other -> acts.add(vetoes.swap(other.origin, piece.origin)));
    passedBy.forEach(other -> acts.add(vetoes.swap(piece.origin, other.origin)));
    if (acts.isEmpty()) {
      acts.add(vetoes.split(piece.origin));
    }
    String why = why(piece.task.facts(), passed.isEmpty());
    return new Move.Change(step.name(), what, why, inBrief(piece, passed, passedBy), acts);
  }

  /** The swaps that change the order of the columns, and so need the step that restores it. */
  private List<String> swapsOfColumns() {
    List<String> acts = new ArrayList<>();
    for (int i = 0; i < order.size() - 1; i++) {
      for (Piece other : overtaken(i)) {
        if (order.get(i).task.shapesLayout() && other.task.shapesLayout()) {
          acts.add(vetoes.swap(other.origin, order.get(i).origin));
        }
      }
    }
    return acts;
  }

  /** Names only the new neighbour. */
  private static String inBrief(Piece piece, List<Piece> passed, List<Piece> passedBy) {
    Step step = piece.task.step();
    boolean isNew = !step.key().equals(piece.origin.key());
    if (passed.isEmpty() && passedBy.isEmpty()) {
      boolean hasAll = piece.terms.size() == piece.filter().get().terms().size();
      String heir = hasAll ? " tests its terms in another order" : " keeps the rest of its terms";
      return step + (isNew ? " is split off " + piece.origin : heir);
    }
    List<Piece> others = passed.isEmpty() ? passedBy : passed;
    return step
        + (isNew ? ", split off " + piece.origin + "," : "")
        + (passed.isEmpty()
            ? " now runs after " + others.get(others.size() - 1).task.step()
            : " now runs before " + others.get(0).task.step())
        + (others.size() > 1 ? " and " + (others.size() - 1) + " more" : "");
  }

  private static String why(StepFacts facts, boolean later) {
    List<Column> reads =
        facts.reads().stream().map(Read::column).distinct().collect(Collectors.toList());
    if (later && !facts.created().isEmpty()) {
      return "no step that now precedes it uses " + Move.list(facts.created());
    }
    return reads.isEmpty()
        ? "it reads no field"
        : "it reads only " + Move.list(reads) + ", which the steps that it passes leave alone";
  }

  /** The longest run of steps that kept their order, preferring those that drop no rows. */
  private boolean[] stays() {
    int[] weight = new int[order.size()];
    int[] previous = new int[order.size()];
    int best = 0;
    for (int i = 0; i < order.size(); i++) {
      previous[i] = -1;
      for (int j = 0; j < i; j++) {
        if (order.get(j).position <= order.get(i).position
            && (previous[i] < 0 || weight[j] > weight[previous[i]])) {
          previous[i] = j;
        }
      }
      weight[i] =
          (previous[i] < 0 ? 0 : weight[previous[i]]) + (order.get(i).task.isFilter() ? 2 : 3);
      best = weight[i] >= weight[best] ? i : best;
    }
    boolean[] stays = new boolean[order.size()];
    for (int i = best; i >= 0; i = previous[i]) {
      stays[i] = true;
    }
    return stays;
  }

  private List<Piece> overtaken(int index) {
    int position = order.get(index).position;
    return order.subList(index, order.size()).stream()
        .filter(later -> later.position < position)
        .collect(Collectors.toList());
  }

  private List<Piece> overtakers(int index) {
    int position = order.get(index).position;
    return order.subList(0, index).stream()
        .filter(earlier -> earlier.position > position)
        .collect(Collectors.toList());
  }

  private static List<Step> steps(List<Piece> pieces) {
    return pieces.stream().map(piece -> piece.task.step()).collect(Collectors.toList());
  }
}
