package flowopt.rewrite;

import flowopt.analysis.Chain;
import flowopt.ktr.Step;
import flowopt.profile.cost.Load;
import flowopt.steps.Column;
import flowopt.steps.Read;
import flowopt.steps.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds filters that a Table input's query could apply. It only advises: the database compares text
 * and nulls by its own rules, and may return the rows in another order.
 */
public final class SqlAdvice {
  private SqlAdvice() {}

  /** One sentence for each query that would gain. */
  public static List<String> of(Plan plan) {
    List<String> advice = new ArrayList<>();
    for (Chain chain : plan.analysis().chains()) {
      Step source = chain.entries().get(0).from();
      if (plan.analysis().facts(source).isQuery()
          && chain.entries().size() == 1
          && plan.flow().outputs(source).size() == 1) {
        advise(plan, new Pieces(plan, chain, Pieces.Cut.TERMS), source, advice);
      }
    }
    return advice;
  }

  private static void advise(Plan plan, Pieces pieces, Step source, List<String> advice) {
    Set<Step> filters = new LinkedHashSet<>();
    Set<String> columns = new LinkedHashSet<>();
    Load all = plan.forecast().input(pieces.chain().first());
    Load left = all;
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      List<Read> reads = piece.task.facts().reads();
      boolean onQuery =
          reads.stream().map(Read::value).map(Value::stepKey).allMatch(source.key()::equals);
      boolean free =
          pieces.ahead(i).stream().allMatch(earlier -> pieces.get(earlier).task.isFilter());
      if (piece.filter().isPresent() && !reads.isEmpty() && onQuery && free) {
        filters.add(piece.origin);
        reads.forEach(
            read ->
                pieces
                    .chain()
                    .input()
                    .schema()
                    .holding(read.value())
                    .map(Column::toString)
                    .ifPresent(columns::add));
        left = plan.costs().through(piece.rate, left);
      }
    }
    double dropped = 1 - left.rows() / all.rows();
    double saved =
        dropped
            * (plan.forecast().work(source) + plan.forecast().work(pieces.chain().first()))
            / plan.forecast().work();
    if (saved >= Planner.MIN_GAIN) {
      advice.add(
          String.format(
              Locale.ROOT,
              "The query of %s could test %s as %s does. It would fetch %.0f%% fewer rows, and save about %.0f%% of the work."
                  + " Keep the filter: SQL treats nulls, empty text and case in its own way.",
              source,
              Move.list(columns),
              Move.list(filters),
              100 * dropped,
              100 * saved));
    }
  }
}
