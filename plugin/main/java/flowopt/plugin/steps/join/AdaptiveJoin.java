package flowopt.plugin.steps.join;

import flowopt.adaptive.join.Arrivals;
import flowopt.adaptive.join.Extent;
import flowopt.adaptive.join.MultiwayJoin;
import flowopt.plugin.steps.AdaptiveStep;
import flowopt.plugin.steps.Findings;
import flowopt.plugin.steps.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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
  private final List<JoinInput> inputs;
  private @Nullable Run run;

  AdaptiveJoin(StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    super(step, data, copy, flow, trans);
    inputs = ((AdaptiveJoinMeta) step.getStepMetaInterface()).getInputs();
  }

  @Override
  public boolean advance() throws KettleException {
    if (run == null) {
      run = new Run();
    }
    return run.advance();
  }

  @Override
  public void report() {
    if (run != null) {
      run.report();
    }
    // A finished step lives on in Spoon, and would keep its windows.
    run = null;
  }

  private final class Run implements MultiwayJoin.Output<Object[], KettleStepException> {
    private final JoinSource[] sources = new JoinSource[inputs.size()];
    private final int[] widths = new int[inputs.size()];
    private final Arrivals arrivals = new Arrivals(inputs.size());
    private final MultiwayJoin<Object[]> join;
    private @Nullable JoinFields firstFields;
    private @Nullable RowMetaInterface output;

    Run() throws KettleStepException {
      List<Extent> extents = new ArrayList<>();
      for (int stream = 0; stream < sources.length; stream++) {
        extents.add(inputs.get(stream).extent(AdaptiveJoin.this));
        sources[stream] = new JoinSource(AdaptiveJoin.this, inputs.get(stream));
      }
      join = new MultiwayJoin<>(extents, adaptivity());
      for (int stream = 0; stream < sources.length; stream++) {
        if (read(stream)) {
          JoinFields fields = sources[stream].fields();
          firstFields = firstFields == null ? fields : firstFields;
          fields.requireLike(firstFields);
          widths[stream] = fields.layout().size();
        }
      }
    }

    boolean advance() throws KettleStepException {
      if (!arrivals.hasNext() || isStopped()) {
        return false;
      }
      int stream = arrivals.next();
      JoinSource source = sources[stream];
      join.add(stream, source.key(), source.time(), source.row(), this);
      read(stream);
      return true;
    }

    /** Returns whether the stream had another row. */
    private boolean read(int stream) throws KettleStepException {
      JoinSource source = sources[stream];
      if (!source.advance()) {
        arrivals.end(stream);
        return false;
      }
      if (!arrivals.offer(stream, source.time())) {
        JoinInput input = inputs.get(stream);
        throw Findings.refusal(
            "Join.Error.Order", input.getStepName(), input.getTimeField(), source.count());
      }
      return true;
    }

    @Override
    public boolean accept(List<Object[]> parts) throws KettleStepException {
      if (output == null) {
        output = new RowMeta();
        for (JoinSource source : sources) {
          AdaptiveJoinMeta.append(output, source.fields().layout());
        }
      }
      Object[] row = RowDataUtil.allocateRowData(output.size());
      int offset = 0;
      for (int stream = 0; stream < parts.size(); stream++) {
        System.arraycopy(parts.get(stream), 0, row, offset, widths[stream]);
        offset += widths[stream];
      }
      emit(output, row);
      return !isStopped();
    }

    void report() {
      logBasic(Messages.get("Join.Log.Summary", policy().id(), getLinesWritten()));
      for (int stream = 0; stream < sources.length; stream++) {
        logBasic(
            Messages.get(
                "Join.Log.Stream",
                inputs.get(stream).getStepName(),
                sources[stream].count(),
                join.probeCount(stream),
                join.reorders(stream),
                Arrays.stream(join.probingOrder(stream))
                    .mapToObj(other -> inputs.get(other).getStepName())
                    .collect(Collectors.joining(" > "))));
      }
    }
  }
}
