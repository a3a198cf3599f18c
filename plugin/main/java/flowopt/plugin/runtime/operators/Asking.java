package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.pipeline.Streaming;
import flowopt.plugin.runtime.values.Memo;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowDataUtil;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Any step that makes one row of each row from a few of its fields. The stock step does all the
 * work, but sees only those fields, and each set of their values only once.
 */
public class Asking extends Streaming {
  /** Names the fields that the step reads or replaces, once it has handled a row. */
  public interface Reads {
    List<String> of(StepMetaDataCombi copy, RowMetaInterface input) throws Refusal;
  }

  private static final int BYTES_PER_VALUE = 8;

  private final Reads reads;
  private int[] fields = new int[0];
  private boolean[] replaced = new boolean[0];
  private int inputWidth;
  private int added;
  private @Nullable Memo<Object[]> memo;
  private Object @Nullable [] question;
  private Object @Nullable [] answer;

  public Asking(StepMetaDataCombi copy, boolean eager, Reads reads) {
    super(copy, eager);
    this.reads = reads;
  }

  static int[] toArray(Collection<Integer> numbers) {
    int[] array = new int[numbers.size()];
    int at = 0;
    for (int number : numbers) {
      array[at++] = number;
    }
    return array;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws Refusal, KettleException {
    Set<Integer> found = new TreeSet<>();
    for (String name : reads.of(copy, input)) {
      for (int field = 0; field < input.size(); field++) {
        if (input.getValueMeta(field).getName().equalsIgnoreCase(name)) {
          found.add(field);
        }
      }
    }
    fields = toArray(found);
    replaced = new boolean[fields.length];
    inputWidth = input.size();
    added = Objects.requireNonNull(outputLayout()).size() - inputWidth;
    if (added < 0) {
      throw new Refusal("it removes fields");
    }
    memo = new Memo<>(fields, this::ask);
  }

  @Override
  protected final boolean yields() {
    return super.yields() || isFeedbackDue();
  }

  @Override
  protected Batch compute(Batch rows) throws KettleException {
    Object[][] answers = new Object[rows.size()][];
    Objects.requireNonNull(memo).answer(rows, answers);
    Column[] columns = rows.columns(inputWidth + added);
    for (int i = 0; i < fields.length; i++) {
      if (replaced[i]) {
        columns[fields[i]] = column(answers, i);
      }
    }
    for (int i = 0; i < added; i++) {
      columns[inputWidth + i] = column(answers, fields.length + i);
    }
    return new Batch(columns, rows.size());
  }

  @SuppressWarnings("JavaUtilDate") // A later script may change its row's date.
  private static Column column(Object[][] answers, int index) {
    Object[] values = new Object[answers.length];
    for (int row = 0; row < values.length; row++) {
      Object value = answers[row][index];
      values[row] = value instanceof Date ? ((Date) value).clone() : value;
    }
    return new Boxed(values);
  }

  /** The values of the fields that were read, and then those of the new ones. */
  @SuppressWarnings("ReferenceEquality") // Tells whether the step has left a value alone.
  private Object[] ask(Batch rows, int row) throws KettleException {
    Object[] values = new Object[fields.length + added];
    Object[] sparse = RowDataUtil.allocateRowData(inputWidth);
    for (int i = 0; i < fields.length; i++) {
      values[i] = rows.column(fields[i]).get(row);
      sparse[fields[i]] = values[i];
    }
    Object[] result = resultOf(sparse);
    for (int i = 0; i < fields.length; i++) {
      replaced[i] |= result[fields[i]] != values[i];
      values[i] = result[fields[i]];
    }
    System.arraycopy(result, inputWidth, values, fields.length, added);
    long bytes = 0;
    for (Object value : values) {
      bytes += BYTES_PER_VALUE + (value instanceof String ? ((String) value).length() : 0);
      bytes += value instanceof byte[] ? ((byte[]) value).length : 0;
    }
    Objects.requireNonNull(memo).charge(bytes);
    return values;
  }

  private Object[] resultOf(Object[] row) throws KettleException {
    question = row;
    answer = null;
    try {
      // A step that has stopped the run would log its error for each further row.
      if (!step.isStopped()) {
        step.processRow(copy.meta, copy.data);
      }
    } finally {
      question = null;
    }
    if (answer == null) {
      throw new KettleException("The step made no row.");
    }
    return answer;
  }

  @Override
  public final Object @Nullable [] getRow() throws KettleException {
    return question == null ? super.getRow() : question;
  }

  @Override
  public final void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    if (question == null) {
      super.putRow(layout, row);
    } else {
      answer = row;
    }
  }

  @Override
  public final void putError(
      RowMetaInterface layout,
      Object[] row,
      long count,
      String texts,
      @Nullable String names,
      String codes)
      throws KettleStepException {
    if (question == null) {
      super.putError(layout, row, count, texts, names, codes);
    }
  }
}
