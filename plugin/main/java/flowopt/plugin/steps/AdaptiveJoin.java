package flowopt.plugin.steps;

import flowopt.adaptive.Arrivals;
import flowopt.adaptive.Extent;
import flowopt.adaptive.MultiwayJoin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowDataUtil;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMeta;

/**
 * The running Adaptive multiway join. It always holds the next row of every stream and takes the
 * earliest, so that the result cannot depend on which thread was quicker.
 */
final class AdaptiveJoin extends AdaptiveStep {
  /** Taking one row at a time from a full row set would wake its writer for each. */
  private static final int READ_AHEAD = 256;

  private final List<JoinInput> inputs;
  private @Nullable Run run;

  AdaptiveJoin(StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    super(step, data, copy, flow, trans);
    inputs = ((AdaptiveJoinMeta) step.getStepMetaInterface()).getInputs();
  }

  @Override
  boolean advance() throws KettleException {
    if (run == null) {
      run = new Run();
    }
    return run.advance();
  }

  @Override
  void report() {
    if (run != null) {
      run.report();
    }
    // A finished step lives on in Spoon, and would keep its windows.
    run = null;
  }

  /** One stream, and the row of it that waits. */
  private static final class Source {
    final RowSet rowSet;
    final Queue<Object[]> ahead = new ArrayDeque<>();
    @Nullable JoinFields fields;
    Object[] row = {};
    @Nullable Object key;
    long rows;
    int width;

    Source(RowSet rowSet) {
      this.rowSet = rowSet;
    }
  }

  private final class Run implements MultiwayJoin.Output<Object[], KettleStepException> {
    private final List<Source> sources = new ArrayList<>();
    private final Arrivals arrivals = new Arrivals(inputs.size());
    private final MultiwayJoin<Object[]> join;
    private @Nullable JoinFields firstFields;
    private @Nullable RowMetaInterface output;

    Run() throws KettleStepException {
      List<Extent> extents = new ArrayList<>();
      for (JoinInput input : inputs) {
        extents.add(input.extent(AdaptiveJoin.this));
        RowSet rowSet = findInputRowSet(input.getStepName());
        if (rowSet == null) {
          throw Findings.refusal("Join.Error.NoHop", input.getStepName());
        }
        sources.add(new Source(rowSet));
      }
      join = new MultiwayJoin<>(extents, adaptivity());
      for (int stream = 0; stream < sources.size(); stream++) {
        read(stream);
      }
    }

    boolean advance() throws KettleStepException {
      if (!arrivals.hasNext() || isStopped()) {
        return false;
      }
      int stream = arrivals.next();
      Source source = sources.get(stream);
      join.add(stream, source.key, arrivals.time(stream), source.row, this);
      read(stream);
      return true;
    }

    private void read(int stream) throws KettleStepException {
      Source source = sources.get(stream);
      Object[] row = nextRow(source);
      if (row == null) {
        arrivals.end(stream);
        return;
      }
      JoinInput input = inputs.get(stream);
      if (source.fields == null) {
        source.fields = new JoinFields(input, source.rowSet.getRowMeta());
        source.width = source.fields.layout().size();
        firstFields = firstFields == null ? source.fields : firstFields;
        source.fields.requireLike(firstFields);
      }
      source.rows++;
      source.row = row;
      source.key = source.fields.key(row, source.rows);
      if (!arrivals.offer(stream, source.fields.time(row, source.rows))) {
        throw Findings.refusal(
            "Join.Error.Order", input.getStepName(), input.getTimeField(), source.rows);
      }
    }

    private Object @Nullable [] nextRow(Source source) throws KettleStepException {
      if (source.ahead.isEmpty()) {
        boolean done = source.rowSet.isDone();
        int ready = source.rowSet.size();
        // Kettle would wait three times 50 ms to make sure that a finished stream is empty.
        if (done && ready == 0) {
          return null;
        }
        // Half at most, because Kettle sleeps before each read from a row set that runs low.
        for (int wanted = Math.max(1, Math.min(READ_AHEAD, ready / 2)); wanted > 0; wanted--) {
          Object[] row = getRowFrom(source.rowSet);
          if (row == null) {
            break;
          }
          source.ahead.add(row);
        }
      }
      return source.ahead.poll();
    }

    @Override
    public boolean accept(List<Object[]> parts) throws KettleStepException {
      if (output == null) {
        output = new RowMeta();
        for (Source source : sources) {
          AdaptiveJoinMeta.append(output, Objects.requireNonNull(source.fields).layout());
        }
      }
      Object[] row = RowDataUtil.allocateRowData(output.size());
      int offset = 0;
      for (int stream = 0; stream < parts.size(); stream++) {
        int width = sources.get(stream).width;
        System.arraycopy(parts.get(stream), 0, row, offset, width);
        offset += width;
      }
      emit(output, row);
      return !isStopped();
    }

    void report() {
      logBasic(Messages.get("Join.Log.Summary", policy().id(), getLinesWritten()));
      for (int stream = 0; stream < sources.size(); stream++) {
        logBasic(
            Messages.get(
                "Join.Log.Stream",
                inputs.get(stream).getStepName(),
                sources.get(stream).rows,
                join.probeCount(stream),
                join.reorders(stream),
                Arrays.stream(join.probingOrder(stream))
                    .mapToObj(other -> inputs.get(other).getStepName())
                    .collect(Collectors.joining(" > "))));
      }
    }
  }
}
