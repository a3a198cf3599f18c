package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Marks;
import flowopt.analysis.Objection;
import flowopt.analysis.StoredMarks;
import flowopt.analysis.Vetoes;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Rate;
import flowopt.rewrite.move.Splice;
import flowopt.steps.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The edits of one rewrite. It keeps the step names in settings in line with the hops. */
public final class Rewiring {
  private final Plan plan;
  private final Analysis analysis;
  private final FlowEditor editor;
  private final List<Move> moves = new ArrayList<>();
  private final Set<String> touched = new HashSet<>();
  private final Set<String> relocated = new HashSet<>();
  private final Set<String> reserved = new HashSet<>();
  private final List<Consumer<Rewiring>> bequests = new ArrayList<>();
  private Marks marks;
  private Costs costs;

  public Rewiring(Plan plan) {
    this.plan = plan;
    analysis = plan.analysis();
    editor = plan.flow().edit();
    marks = analysis.marks();
    costs = plan.costs();
  }

  /** A name that no step has, and that this rewrite will not hand out again. */
  public String freeName(String like) {
    // A copy of 'Filter 2', which is a copy of 'Filter', is 'Filter 3'.
    String stem = like.replaceFirst(" \\d$", "");
    String wanted = plan.flow().find(stem).isPresent() ? stem : like;
    String name = editor.freeName(wanted);
    for (int n = 2; plan.isReserved(name) || !reserved.add(Names.key(name)); n++) {
      name = editor.freeName(wanted + " " + n);
    }
    return name;
  }

  /** The step with the edits so far. */
  public Step current(Step step) {
    return editor.step(step.name());
  }

  /** Replaces the settings of the step with this name, or adds the step. */
  public Rewiring put(Step step) {
    editor.put(step);
    touched.add(step.key());
    if (!plan.flow().find(step.name()).isPresent()) {
      relocated.add(step.key());
    }
    return this;
  }

  /** As {@link #put(Step)}, for a step that takes over work, and the user's marks, from another. */
  public Rewiring put(Step step, Rate rate, Step origin) {
    bequeath(heir -> heir.marks = heir.marks.inherit(step.name(), origin.name()));
    return put(step.key().equals(origin.key()) ? step : StoredMarks.copy(origin, step), rate);
  }

  /** As {@link #put(Step)}, with what the step now costs. */
  public Rewiring put(Step step, Rate rate) {
    return bequeath(heir -> heir.costs = heir.costs.with(step, rate)).put(step);
  }

  /** Changes the costs or the marks, also those of a rewrite that absorbs this one. */
  private Rewiring bequeath(Consumer<Rewiring> bequest) {
    bequest.accept(this);
    bequests.add(bequest);
    return this;
  }

  /** Removes a step with the hops that still touch it. */
  public Rewiring remove(Step step) {
    editor.remove(step);
    touched.add(step.key());
    return this;
  }

  public Rewiring connect(Step from, Step to) {
    editor.connect(from.name(), to.name());
    return this;
  }

  public Rewiring disconnect(Hop hop) {
    editor.disconnect(hop);
    return this;
  }

  public Rewiring setFrom(Hop hop, Step from) {
    editor.setFrom(hop, from.name());
    return relink(hop.to(), hop.from(), from);
  }

  public Rewiring setTo(Hop hop, Step to) {
    editor.setTo(hop, to.name());
    return relink(hop.from(), hop.to(), to);
  }

  /** Uses the place of a hop that is no longer needed for another, and leaves links alone. */
  public void redirect(Hop hop, Step from, Step to) {
    editor.setFrom(hop, from.name()).setTo(hop, to.name());
  }

  /** Puts a step, which has no other hops of main rows, on a hop. */
  public Rewiring insert(Hop hop, Step step) {
    return insert(hop, step, hop.to());
  }

  /** As above, and leads on to the given step. */
  public Rewiring insert(Hop hop, Step step, Step next) {
    relocated.add(step.key());
    touched.add(step.key());
    return setTo(hop, step).connect(step, next).relink(next, hop.from(), step);
  }

  /** Makes the links of a step that name one neighbour name another. */
  public Rewiring relink(Step owner, Step old, Step replacement) {
    touched.add(owner.key());
    if (old.key().equals(replacement.key()) || !plan.flow().find(owner.name()).isPresent()) {
      return this;
    }
    for (Link link : analysis.facts(owner).links()) {
      if (link.stepKey().equals(old.key()) && link.role() != Link.Role.WATCHED) {
        editor.put(link.pointed(current(owner), replacement));
      }
    }
    return this;
  }

  /** Wires these steps, which have been {@link #put}, in the place of the chain's. */
  public Rewiring lay(Chain chain, List<Step> steps) {
    Step head = layAfterEntries(chain, steps);
    chain.entries().forEach(entry -> setTo(entry, head));
    return this;
  }

  /**
   * As {@link #lay}, but leaves the entries to the caller. Returns the step that they must reach.
   */
  public Step layAfterEntries(Chain chain, List<Step> steps) {
    return new Splice(this, chain).lay(steps);
  }

  public Rewiring because(Move move) {
    moves.add(move);
    return this;
  }

  /** Records a move of one step; see {@link Move.Change}. */
  public Rewiring because(Step step, String what, String why, List<String> caveats) {
    return because(Move.of(new Move.Change(step.name(), what, why), caveats));
  }

  /** The wish completes "The step cannot", should the check refuse the rewrite. */
  public Attempt attempt(Step step, String wish) {
    Vetoes vetoes = analysis.marks().vetoes();
    String act = vetoes.rewrite(step, wish);
    moves.replaceAll(move -> move.being(act));
    return vetoes.forbid(act)
        ? Attempt.refused(step, wish, Objection.because(Vetoes.REASON).get())
        : Attempt.of(step, wish, this);
  }

  /** Removes a step of a chain, with the dead ends that only it feeds. */
  public Rewiring bypass(Step step) {
    return replace(Collections.singletonList(step), Collections.emptyList());
  }

  /** As {@link #bypass} for neighbours in a chain, with steps that have been put in their place. */
  public Rewiring replace(List<Step> run, List<Step> heirs) {
    Chain chain = analysis.chainOf(run.get(0)).get();
    List<Step> steps = new ArrayList<>(chain.steps());
    steps.addAll(steps.indexOf(run.get(0)), heirs);
    steps.removeAll(run);
    List<Step> gone = new ArrayList<>(run);
    gone.removeIf(old -> heirs.stream().anyMatch(heir -> heir.key().equals(old.key())));
    dropDeadEnds(run).lay(chain, steps);
    gone.forEach(this::remove);
    return this;
  }

  private Rewiring dropDeadEnds(List<Step> run) {
    for (Step step : run) {
      for (Hop hop : analysis.flow().outputs(step)) {
        if (!analysis.liveOutputs(step).contains(hop)) {
          disconnect(hop);
          if (analysis.flow().inputs(hop.to()).size() == 1) {
            remove(hop.to());
          }
        }
      }
    }
    return this;
  }

  /** The keys of the steps around which an order may now be better. */
  Set<String> touched() {
    return touched;
  }

  /** A plan that these edits gave, with their moves. */
  public Plan credited(Plan result, Class<?> rule) {
    return result.after(moves(rule, plan.forecast().work() - result.forecast().work()));
  }

  public Checked check() {
    Set<String> away = new HashSet<>(plan.relocated());
    away.addAll(relocated);
    Analysis draft = draft();
    Flow flow = RejectDummies.separate(analysis, draft);
    return plan.next(
        flow.equals(draft.flow()) ? draft : draft.next(flow, draft.marks()), costs, away);
  }

  /** The edited flow, which is no plan until it is checked. */
  Analysis draft() {
    Flow flow = editor.build();
    Marks kept = marks;
    for (String key : touched) {
      kept = flow.find(key).isPresent() ? kept : kept.forget(key);
    }
    return analysis.next(flow, kept);
  }

  /** A move that does not know its saving gets the given one. */
  List<Move> moves(Class<?> rule, double saved) {
    List<Move> priced = new ArrayList<>();
    moves.forEach(
        move ->
            priced.add(
                move.madeBy(rule, Double.isNaN(move.savedNanos()) ? saved : move.savedNanos())));
    return priced;
  }

  /** Takes over the edits, but not the moves, of a rewrite of other steps of the same plan. */
  void absorb(Rewiring other) {
    editor.addAll(other.editor);
    touched.addAll(other.touched);
    relocated.addAll(other.relocated);
    other.bequests.forEach(bequest -> bequest.accept(this));
  }
}
