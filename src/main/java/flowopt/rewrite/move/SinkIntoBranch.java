package flowopt.rewrite.move;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Moves a step from ahead of a routing filter or switch into the only branch that uses its fields.
 */
public final class SinkIntoBranch implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(step).orElse(null);
    if (chain == null || chain.exits().size() != 1) {
      return Collections.emptyList();
    }
    Hop exit = chain.exits().get(0);
    Step router = exit.to();
    StepFacts facts = analysis.facts(step);
    if (!analysis.placement().routes(router)
        || !analysis.mainInputs(router).equals(chain.exits())
        || !onlyWritesFields(chain, step)) {
      return Collections.emptyList();
    }
    Pieces pieces = new Pieces(plan, chain, Pieces.Cut.STEPS);
    int index = chain.steps().indexOf(step);
    List<Piece> rest = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      // A later field list would have to lose the step's fields, and a grouping step its rows.
      if (i > index && (pieces.ahead(i).get(index) || pieces.get(i).task.facts().sorts())) {
        return Collections.emptyList();
      }
      rest.add(pieces.get(i));
    }
    Piece moved = rest.remove(index);
    List<Hop> needy =
        analysis.liveOutputs(router).stream()
            .filter(
                branch ->
                    facts.created().stream()
                        .anyMatch(column -> analysis.demand().needs(branch, column)))
            .collect(Collectors.toList());
    if (needy.isEmpty()) {
      return Collections.emptyList();
    }
    if (needy.size() > 1) {
      return refused(step, router, "several branches use " + Move.list(facts.created()));
    }
    for (Column column : facts.created()) {
      if (analysis.facts(router).mentioned().contains(column.value())) {
        return refused(step, router, router + " uses " + column);
      }
    }
    return Lift.unlessOrdered(plan, step, rewrite(plan, chain, moved, rest, needy.get(0)));
  }

  private static List<Attempt> refused(Step step, Step router, String reason) {
    return Collections.singletonList(
        Attempt.refused(step, "move behind " + router, Objection.because(reason).get()));
  }

  private static boolean onlyWritesFields(Chain chain, Step step) {
    StepFacts facts = chain.analysis().facts(step);
    return facts.worksRowByRow()
        && !chain.tasks().get(chain.steps().indexOf(step)).drops()
        && !facts.multiplies()
        && !facts.carrier().isPresent()
        && facts.converted().isEmpty()
        && facts.input().columns().stream().allMatch(column -> facts.output().lists(column.name()));
  }

  /** The step is arranged last in its chain, which is right for the branch, and then taken off. */
  private static List<Attempt> rewrite(
      Plan plan, Chain chain, Piece moved, List<Piece> rest, Hop branch) {
    Rewiring edits = new Rewiring(plan);
    List<Piece> order = new ArrayList<>(rest);
    order.add(moved);
    Optional<Arrangement> arranged = Arrangement.of(chain, order, edits::freeName);
    boolean layoutSeen = plan.analysis().demand().seesLayout(Collections.singletonList(branch));
    if (!arranged.isPresent() || (arranged.get().restores() && !layoutSeen)) {
      return Collections.emptyList();
    }
    List<Piece> pieces = arranged.get().pieces();
    List<Step> steps = Arrangement.put(edits, pieces);
    edits.lay(chain, steps.subList(0, rest.size()));
    Step step = steps.get(rest.size());
    if (arranged.get().restores()) {
      Step restore = steps.get(rest.size() + 1);
      edits
          .insert(branch, step, restore)
          .connect(restore, branch.to())
          .relink(branch.to(), branch.from(), restore);
    } else {
      edits.insert(branch, step);
    }
    List<String> caveats = new ArrayList<>();
    if (moved.task.facts().throwReason().isPresent()) {
      caveats.add("rows that " + branch.from() + " sends elsewhere can no longer fail " + step);
    }
    String what = step + " now runs after " + branch.from() + ", on the way to " + branch.to();
    String why = "no other branch uses " + Move.list(moved.task.facts().created());
    return Collections.singletonList(
        edits.because(step, what, why, caveats).attempt(step, "move behind " + branch.from()));
  }
}
