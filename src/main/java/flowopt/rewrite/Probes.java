package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Placement;
import flowopt.analysis.Task;
import flowopt.analysis.Topology;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.move.Arrangement;
import flowopt.rewrite.move.Piece;
import flowopt.rewrite.move.Pieces;
import flowopt.steps.catalog.NewSteps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Flows that show which rows pass each test of a chain. Each numbers the chain's input rows, and
 * then runs one test with only the steps that must precede it.
 */
public final class Probes {
  /** The field that holds the row number, from 0. */
  public static final String ROW = "flowopt_row";

  /** One flow, with the names of the steps that write all rows and the passing ones. */
  public static final class Probe {
    public final String label;
    public final Analysis flow;
    public final String all;
    public final String passing;

    Probe(String label, Analysis flow, String all, String passing) {
      this.label = label;
      this.flow = flow;
      this.all = all;
      this.passing = passing;
    }
  }

  private Probes() {}

  /** Empty unless the chain has several tests, and gets the same rows in every run. */
  public static List<Probe> of(Plan plan, Chain chain, int limit) {
    List<Probe> probes = new ArrayList<>();
    if (chain.input().isOrderDefined() && !chain.input().rowsVary()) {
      Pieces pieces = new Pieces(plan, chain, Pieces.Cut.TERMS);
      for (int i = 0; i < pieces.size() && probes.size() < limit; i++) {
        Piece test = pieces.get(i);
        boolean plain = test.filter().isPresent() || !Placement.namesTargets(test.task.facts());
        boolean keepsNumbers =
            pieces.ahead(i).stream().allMatch(earlier -> keepsRows(pieces.get(earlier)));
        if (test.task.drops()
            && test.rate.tests().size() == 1
            && plain
            && keepsRows(test)
            && keepsNumbers) {
          probe(plan, pieces, i).ifPresent(probes::add);
        }
      }
    }
    return probes.size() > 1 ? probes : Collections.emptyList();
  }

  private static boolean keepsRows(Piece piece) {
    return piece.task.facts().worksRowByRow() && !piece.task.facts().multiplies();
  }

  private static Optional<Probe> probe(Plan plan, Pieces pieces, int index) {
    Chain chain = pieces.chain();
    Rewiring edits = new Rewiring(plan);
    Step counter = NewSteps.counter(edits.freeName("Number rows"), ROW);
    Task numbering = chain.place(counter, chain.input(), counter);
    List<Piece> order = new ArrayList<>();
    order.add(Piece.added(numbering, Costs.ofNew(numbering)));
    BitSet needed = pieces.ahead(index);
    needed.set(index);
    order.addAll(pieces.fuse(needed.stream().toArray(), needed.cardinality() - 1, edits::freeName));
    return Arrangement.ofStart(chain, order)
        .map(
            arranged -> {
              List<Step> steps = Arrangement.put(edits, arranged.pieces());
              Step passing = NewSteps.dummy(edits.freeName("Passing rows"));
              steps.add(passing);
              Analysis wired = edits.put(passing).lay(chain, steps).draft();
              Flow flow = endAfter(wired.flow(), wired.flow().step(passing.name()));
              String label = pieces.get(index).rate.tests().get(0).label();
              Analysis analysis = wired.next(flow, wired.marks());
              return new Probe(label, analysis, counter.name(), passing.name());
            });
  }

  /**
   * Keeps what feeds the step. Their other outputs stay wired, so that rows are dealt as before.
   */
  private static Flow endAfter(Flow flow, Step last) {
    Set<Step> kept = Topology.upstream(flow, last);
    FlowEditor editor = flow.edit();
    for (Step step : flow.steps()) {
      if (!kept.contains(step)) {
        if (flow.inputs(step).stream().anyMatch(hop -> kept.contains(hop.from()))) {
          editor.put(NewSteps.stop(step));
        } else {
          editor.remove(step);
        }
      }
    }
    return editor.build();
  }
}
