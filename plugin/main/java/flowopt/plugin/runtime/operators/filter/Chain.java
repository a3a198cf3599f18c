package flowopt.plugin.runtime.operators.filter;

import flowopt.adaptive.auto.BatchOrder;
import flowopt.ordering.Precedence;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Outlet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;

/**
 * Terms that are all joined by AND, or all by OR. Each meets the rows that those before it have
 * left open, in an order that follows the data as far as the terms are free to move.
 */
final class Chain implements Term.Test {
  private static final int FIRST_SAMPLE = 4096;
  private static final int ROWS_BETWEEN_SAMPLES = 32_768;

  private final List<Term> terms;
  private final boolean decisive;
  private final boolean eager;
  private final int[] listed;
  private int[] order;
  private @Nullable BatchOrder learner;
  private long rowsToSample;
  private boolean moves = true;

  private Chain(List<Term> terms, boolean decisive, boolean eager) {
    this.terms = new ArrayList<>(terms);
    this.decisive = decisive;
    this.eager = eager;
    listed = IntStream.range(0, terms.size()).toArray();
    order = listed;
    rowsToSample = eager ? 0 : FIRST_SAMPLE;
  }

  /** One result is decisive: false for AND, and true for OR. */
  static Term of(List<Term> terms, boolean decisive, boolean eager) {
    return terms.size() == 1 ? terms.get(0) : Term.of(terms, new Chain(terms, decisive, eager));
  }

  @Override
  public boolean[] on(Batch rows) throws KettleException {
    if (moves) {
      try {
        if ((rowsToSample -= rows.size()) < 0) {
          rowsToSample = eager ? 0 : ROWS_BETWEEN_SAMPLES;
          learnFrom(rows);
        }
        return inOrder(order, rows);
      } catch (KettleException | RuntimeException e) {
        // Kettle might never have shown the term that row.
        moves = false;
      }
    }
    return inOrder(listed, rows);
  }

  private boolean[] inOrder(int[] sequence, Batch rows) throws KettleException {
    boolean[] results = terms.get(sequence[0]).test.on(rows);
    for (int place = 1; place < sequence.length; place++) {
      int[] open = Outlet.rowsWith(results, !decisive);
      boolean[] next = terms.get(sequence[place]).on(rows, open);
      for (int i = 0; i < open.length; i++) {
        results[open[i]] = next[i];
      }
    }
    return results;
  }

  private void learnFrom(Batch rows) throws KettleException {
    learner = learner == null ? new BatchOrder(precedence(), System::nanoTime) : learner;
    order =
        learner.learn(
            rows.size(),
            (term, sample) -> {
              boolean[] decided = terms.get(term).on(rows, sample);
              for (int i = 0; i < decided.length; i++) {
                decided[i] = decided[i] == decisive;
              }
              return decided;
            });
  }

  private Precedence precedence() {
    List<BitSet> before = new ArrayList<>();
    for (Term term : terms) {
      BitSet earlier = new BitSet();
      for (int i = 0; i < before.size(); i++) {
        earlier.set(i, term.needsGuards || terms.get(i).mayFail);
      }
      before.add(earlier);
    }
    return Precedence.of(before);
  }
}
