package flowopt.plugin.runtime.operators.filter;

import flowopt.accelerator.Refusal;
import flowopt.adaptive.auto.BatchOrder;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Outlet;
import flowopt.plugin.runtime.pipeline.Streaming;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.filterrows.FilterRowsData;
import org.pentaho.di.trans.steps.filterrows.FilterRowsMeta;

/** Filter rows. */
public final class Filter extends Streaming {
  private final FilterRowsData data;
  private Term.@Nullable Test test;
  private boolean[] passed = new boolean[0];

  public Filter(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    data = (FilterRowsData) copy.data;
  }

  @Override
  protected @Nullable RowMetaInterface outputLayout() {
    return data.outputRowMeta;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws KettleException, Refusal {
    test = termOf(((FilterRowsMeta) copy.meta).getCondition(), input).test;
  }

  /** Kettle goes from left to right, and gives no operator a higher rank. */
  private Term termOf(Condition condition, RowMetaInterface layout)
      throws KettleException, Refusal {
    if (condition.isAtomic()) {
      return Comparisons.of(condition, layout);
    }
    List<Term> chain = new ArrayList<>();
    chain.add(termOf(condition.getCondition(0), layout));
    boolean decisive = false;
    for (int i = 1; i < condition.nrConditions(); i++) {
      int operator = condition.getCondition(i).getOperator();
      Term next = termOf(condition.getCondition(i), layout);
      boolean not = operator == Condition.OPERATOR_OR_NOT || operator == Condition.OPERATOR_AND_NOT;
      boolean or = operator == Condition.OPERATOR_OR || operator == Condition.OPERATOR_OR_NOT;
      if (operator == Condition.OPERATOR_XOR) {
        chain = startWith(Chain.of(chain, decisive, eager).xor(next));
      } else if (or || not || operator == Condition.OPERATOR_AND) {
        if (or != decisive || chain.size() == BatchOrder.MOST_FILTERS) {
          chain = startWith(Chain.of(chain, decisive, eager));
        }
        decisive = or;
        chain.add(not ? next.negated() : next);
      }
    }
    Term whole = Chain.of(chain, decisive, eager);
    return condition.isNegated() ? whole.negated() : whole;
  }

  private static List<Term> startWith(Term first) {
    return new ArrayList<>(Collections.singletonList(first));
  }

  @Override
  protected Batch compute(Batch rows) throws KettleException {
    passed = Objects.requireNonNull(test).on(rows);
    return rows;
  }

  @Override
  protected void deliver(Batch rows) throws KettleException {
    if (data.chosesTargetSteps) {
      outlet.route(data.outputRowMeta, rows, passed, data.trueRowSet, data.falseRowSet);
    } else {
      int[] kept = Outlet.rowsWith(passed, true);
      super.deliver(kept.length == rows.size() ? rows : rows.take(kept, kept.length));
    }
  }
}
