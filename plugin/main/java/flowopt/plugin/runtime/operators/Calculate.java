package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.calculator.CalculatorData;
import org.pentaho.di.trans.steps.calculator.CalculatorMeta;
import org.pentaho.di.trans.steps.calculator.CalculatorMetaFunction;

/**
 * Calculator: whole columns where every function has a {@link Formula}, and else the stock step.
 */
public final class Calculate extends Asking {
  private final List<Formula> formulas = new ArrayList<>();
  private int[] kept = new int[0];

  public Calculate(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager, Calculate::reads);
  }

  private static List<String> reads(StepMetaDataCombi copy, RowMetaInterface input) throws Refusal {
    List<String> names = new ArrayList<>();
    for (CalculatorMetaFunction function : ((CalculatorMeta) copy.meta).getCalculation()) {
      switch (function.getCalcType()) {
        case CalculatorMetaFunction.CALC_NONE:
        case CalculatorMetaFunction.CALC_CRC32:
        case CalculatorMetaFunction.CALC_ADLER32:
        case CalculatorMetaFunction.CALC_MD5:
        case CalculatorMetaFunction.CALC_SHA1:
        case CalculatorMetaFunction.CALC_LOAD_FILE_CONTENT_BINARY:
        case CalculatorMetaFunction.CALC_CHECK_XML_FILE_WELL_FORMED:
        case CalculatorMetaFunction.CALC_CHECK_XML_WELL_FORMED:
        case CalculatorMetaFunction.CALC_GET_FILE_ENCODING:
        case CalculatorMetaFunction.CALC_SUBSTITUTE_VARIABLE:
          throw new Refusal("a function depends on more than the row");
        default:
          Collections.addAll(
              names, function.getFieldA(), function.getFieldB(), function.getFieldC());
      }
    }
    return names;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws Refusal, KettleException {
    super.prepare(input);
    RowMetaInterface all = ((CalculatorData) copy.data).getCalcRowMeta();
    List<Integer> fields = new ArrayList<>();
    while (fields.size() < input.size()) {
      fields.add(fields.size());
    }
    for (CalculatorMetaFunction function : ((CalculatorMeta) copy.meta).getCalculation()) {
      int field = input.size() + formulas.size();
      Formula formula = Formula.of(function, all, field);
      if (formula == null) {
        formulas.clear();
        return;
      }
      formulas.add(formula);
      if (!function.isRemovedFromResult()) {
        fields.add(field);
      }
    }
    kept = toArray(fields);
  }

  @Override
  protected Batch compute(Batch rows) throws KettleException {
    if (formulas.isEmpty()) {
      return super.compute(rows);
    }
    Column[] columns = rows.columns(rows.width() + formulas.size());
    for (int i = 0; i < formulas.size(); i++) {
      columns[rows.width() + i] = formulas.get(i).apply(columns, rows.size());
    }
    return new Batch(columns, rows.size()).select(kept);
  }
}
