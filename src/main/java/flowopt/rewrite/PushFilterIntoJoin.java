package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.Task;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Join;
import flowopt.steps.Read;
import flowopt.steps.Schema;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Moves a filter that tests one side of a Merge join onto that side's input. */
final class PushFilterIntoJoin implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step filter) {
    List<Attempt> attempts = new ArrayList<>();
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(filter).orElse(null);
    if (chain == null || chain.entries().size() != 1 || !Lift.isFilter(chain, filter)) {
      return attempts;
    }
    StepFacts facts = analysis.facts(chain.entries().get(0).from());
    Join join = facts.join().orElse(null);
    if (join == null && facts.isUnderstood() && facts.rebuildsRow() && facts.multiplies()) {
      whyNoJoin(analysis, facts)
          .ifPresent(
              hold ->
                  attempts.add(
                      Attempt.refused(filter.name(), "move ahead of " + facts.step(), hold)));
    }
    for (Hop input : analysis.flow().inputs(facts.step())) {
      if (join != null && facts.namesInput(input.from().key())) {
        boolean left = input.from().key().equals(join.left().stepKey());
        new Push(
                plan,
                chain,
                input,
                left ? join.left() : join.right(),
                left ? join.right() : join.left())
            .attempt(filter, attempts);
      }
    }
    return attempts;
  }

  private static Optional<Hold> whyNoJoin(Analysis analysis, StepFacts join) {
    if (!join.step().is("MergeJoin")) {
      return Hold.because("of the joins, only a Merge join takes a filter into its inputs");
    }
    boolean untyped =
        analysis.flow().inputs(join.step()).stream()
            .anyMatch(hop -> analysis.stream(hop).schema().isOpen());
    return Hold.because(
        "the keys of the join are not known to have the same types and to compare alike"
            + (untyped ? "; a profile would show their types" : ""));
  }

  private static final class Push {
    private final Plan plan;
    private final Analysis analysis;
    private final Chain chain;
    private final Hop input;
    private final Step join;
    private final Join.Side side;
    private final Join.Side other;

    Push(Plan plan, Chain chain, Hop input, Join.Side side, Join.Side other) {
      this.plan = plan;
      this.analysis = plan.analysis();
      this.chain = chain;
      this.input = input;
      this.join = input.to();
      this.side = side;
      this.other = other;
    }

    void attempt(Step filter, List<Attempt> attempts) {
      List<Attempt> refusals = new ArrayList<>();
      Optional<Lift> lift =
          Lift.of(plan, chain, filter, "move ahead of " + join, this::objection, refusals);
      // A filter on the other side's fields has no business here, and is no refusal.
      if (analysis.facts(filter).reads().stream().anyMatch(this::isOnSide)) {
        attempts.addAll(refusals);
      }
      lift.flatMap(this::rewrite).ifPresent(edits -> attempts.add(Attempt.of(edits)));
    }

    private boolean isOnSide(Read read) {
      return analysis.stream(input).schema().holding(read.value()).isPresent();
    }

    private Optional<Hold> objection(Piece term) {
      StepFacts facts = term.task.facts();
      if (facts.readsAll() || !facts.reads().stream().allMatch(this::isOnSide)) {
        return Hold.because("it reads fields of both inputs");
      }
      if (other.keepsUnmatched()) {
        return Hold.because(
            "the rows that it drops would come back from the outer join, filled with nulls");
      }
      if (!analysis.joinsSortedRows(analysis.facts(join))) {
        return Hold.because(
            "the inputs are not known to be sorted, so fewer rows could find other partners");
      }
      if (analysis.flow().outputs(join).size() > 1 || analysis.marks().isPinned(join.name())) {
        return Hold.because(join + " is pinned or feeds other steps too");
      }
      if (analysis.flow().inputs(join).stream().anyMatch(analysis.waits()::isTight)) {
        return Hold.because(Hold.COULD_HANG);
      }
      Optional<Hold> hold = analysis.placement().wiring(join);
      hold = hold.isPresent() ? hold : Rewiring.rigid(analysis, input);
      return hold.isPresent() || side.keepsUnmatched() || !facts.throwReason().isPresent()
          ? hold
          : Hold.unless(
              term.origin,
              Fact.NEVER_FAILS,
              "it could fail on rows that find no partner: " + facts.throwReason().get());
    }

    private Optional<Rewiring> rewrite(Lift lift) {
      Piece head = lift.head();
      Schema columns = analysis.stream(input).schema();
      Optional<Task> moved =
          Renames.follow(head.task.facts(), columns::holding)
              .map(xml -> chain.place(new Step(xml), analysis.stream(input), head.origin))
              .filter(
                  task -> task.isFilter() && Renames.readsTheSame(head.task.facts(), task.facts()));
      return moved.map(
          task -> {
            Rewiring edits = lift.edits();
            edits.setTo(chain.entries().get(0), lift.layRest());
            edits.put(task.step(), head.rate, head.origin).insert(input, task.step());
            lift.sendTo(join);
            String what = task + " now runs before " + join + ", on the rows from " + input.from();
            String why = "it reads only that input's fields, and both inputs are sorted";
            return edits.because(
                Move.of(new Move.Change(task.step().name(), what, why), lift.caveats()));
          });
    }
  }
}
