package flowopt.rewrite.move;

import flowopt.analysis.Chain;
import flowopt.analysis.Commutation;
import flowopt.analysis.Marks;
import flowopt.analysis.Objection;
import flowopt.analysis.Task;
import flowopt.analysis.Vetoes;
import flowopt.ktr.Step;
import flowopt.ordering.Precedence;
import flowopt.profile.cost.Rate;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Plan;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A chain cut into pieces, with the constraints among them. */
public final class Pieces {
  /** A filter with more terms stays whole: each piece would cost a step of its own. */
  private static final int MAX_TERMS = 16;

  static final String MARKED = "the user marked it so";

  private final Plan plan;
  private final Chain chain;
  private final List<Piece> pieces = new ArrayList<>();
  private final Commutation commutation;
  private final List<BitSet> before = new ArrayList<>();
  private final Map<List<Integer>, Objection> learnt = new HashMap<>();

  /** Whether filters are cut into their terms. */
  public enum Cut {
    STEPS,
    TERMS
  }

  public Pieces(Plan plan, Chain chain, Cut cut) {
    this.plan = plan;
    this.chain = chain;
    for (int i = 0; i < chain.tasks().size(); i++) {
      add(chain.tasks().get(i), i, cut);
    }
    Marks marks = plan.analysis().marks();
    List<Task> tasks = pieces.stream().map(Piece::task).collect(Collectors.toList());
    commutation = new Commutation(chain, tasks, marks, plan.forecast()::rowsAtMost);
    constrain();
  }

  /** Keeps two pieces in their order, for a reason that only the whole flow shows. */
  void learn(int first, int second, Objection hold) {
    learnt.put(Arrays.asList(first, second), hold);
    constrain();
  }

  private void constrain() {
    before.clear();
    for (int second = 0; second < pieces.size(); second++) {
      BitSet earlier = new BitSet();
      // Nearest first, so that a pair which follows from others is never looked at.
      for (int first = second - 1; first >= 0; first--) {
        if (!earlier.get(first) && hold(first, second).isPresent()) {
          earlier.set(first);
          earlier.or(before.get(first));
        }
      }
      before.add(earlier);
    }
  }

  private void add(Task task, int position, Cut cut) {
    Step step = task.step();
    Rate rate = plan.forecast().rate(step);
    Vetoes vetoes = plan.analysis().marks().vetoes();
    Conjunction filter = plan.analysis().conjunctionOf(step).orElse(null);
    List<Conjunction.Term> terms = filter == null ? Collections.emptyList() : filter.terms();
    Piece whole = new Piece(task, rate, step, position, filter, terms);
    boolean cuttable =
        terms.size() > 1
            && terms.size() <= MAX_TERMS
            && terms.size() == rate.tests().size()
            && !vetoes.forbid(vetoes.split(step));
    List<Piece> parts = new ArrayList<>();
    for (int i = 0; cut == Cut.TERMS && cuttable && filter != null && i < terms.size(); i++) {
      List<Conjunction.Term> term = Collections.singletonList(terms.get(i));
      Task part = chain.place(filter.keeping(term), task.in(), step);
      parts.add(
          new Piece(part, rate.with(rate.tests().subList(i, i + 1)), step, position, filter, term));
    }
    boolean usable =
        !parts.isEmpty()
            && parts.stream().filter(part -> part.task.facts().mayShareFormatter()).count() < 2
            && parts.stream()
                .allMatch(
                    part -> part.task.isFilter() && !part.task.facts().fixedReason().isPresent());
    pieces.addAll(usable ? parts : Collections.singletonList(whole));
  }

  public Chain chain() {
    return chain;
  }

  public int size() {
    return pieces.size();
  }

  public Piece get(int index) {
    return pieces.get(index);
  }

  /**
   * Why the piece at {@code first} must stay ahead of the later one, the user's wishes included.
   */
  public Optional<Objection> hold(int first, int second) {
    if (plan.analysis().marks().vetoes().keepInOrder(get(first).origin, get(second).origin)) {
      return Objection.because(Vetoes.REASON);
    }
    Optional<Objection> hold =
        userPuts(first, second) ? Objection.because(MARKED) : commutation.hold(first, second);
    return hold.isPresent() || learnt.isEmpty()
        ? hold
        : Optional.ofNullable(learnt.get(Arrays.asList(first, second)));
  }

  private boolean userPuts(int first, int second) {
    return plan.analysis()
        .marks()
        .successors(get(first).origin.name())
        .contains(get(second).origin.key());
  }

  /** The earlier pieces that must stay ahead of this one, directly or through others. */
  public BitSet ahead(int index) {
    return (BitSet) before.get(index).clone();
  }

  /** Whether the user wants some step ahead of one that it now follows. */
  public boolean breaksMarks() {
    for (int second = 0; second < size(); second++) {
      for (int first = second + 1; first < size(); first++) {
        if (userPuts(first, second)) {
          return true;
        }
      }
    }
    return false;
  }

  /** All constraints. With the layout kept, no order needs a step that restores the columns. */
  Precedence precedence(boolean keepLayout) {
    List<BitSet> all = new ArrayList<>();
    for (int second = 0; second < size(); second++) {
      BitSet earlier = ahead(second);
      for (int first = 0; first < size(); first++) {
        boolean columns =
            first < second && get(first).task.shapesLayout() && get(second).task.shapesLayout();
        if (first > second ? userPuts(first, second) : keepLayout && columns) {
          earlier.set(first);
        }
      }
      all.add(earlier);
    }
    return Precedence.of(all);
  }

  boolean reliesOnBuffer(Piece sort) {
    return commutation.reliesOnBuffer(
        pieces.stream().map(Piece::origin).collect(Collectors.toList()).indexOf(sort.origin));
  }

  /**
   * The pieces as steps in the given order. Neighbouring terms of a filter become one step again.
   * Its last step keeps its name and targets, and the others get names from the function.
   */
  List<Piece> fuse(int[] order, UnaryOperator<String> freeName) {
    return fuse(order, 0, freeName);
  }

  /** As above, but nothing fuses across the given position in the order. */
  public List<Piece> fuse(int[] order, int cut, UnaryOperator<String> freeName) {
    List<Piece> fused = new ArrayList<>();
    Set<Step> named = new HashSet<>();
    for (int end = order.length; end > 0; ) {
      Piece last = get(order[end - 1]);
      int start = end - 1;
      while (start > 0 && start != cut && get(order[start - 1]).origin.equals(last.origin)) {
        start--;
      }
      List<Conjunction.Term> terms = new ArrayList<>();
      List<Test> tests = new ArrayList<>();
      for (int i = start; i < end; i++) {
        terms.addAll(get(order[i]).terms);
        tests.addAll(get(order[i]).rate.tests());
      }
      boolean heir = named.add(last.origin);
      Optional<Conjunction> filter = last.filter();
      if (last.isWhole() || !filter.isPresent()) {
        fused.add(last);
      } else {
        Step step =
            heir
                ? filter.get().keeping(terms)
                : Conjunction.filter(freeName.apply(Conjunction.nameFor(terms)), terms);
        Task task = chain.place(step, last.task.in(), last.origin);
        fused.add(
            new Piece(
                task, last.rate.with(tests), last.origin, last.position, filter.get(), terms));
      }
      end = start;
    }
    Collections.reverse(fused);
    return fused;
  }
}
