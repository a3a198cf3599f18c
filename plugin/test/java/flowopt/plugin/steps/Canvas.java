package flowopt.plugin.steps;

import flowopt.plugin.steps.filter.AdaptiveFilterMeta;
import flowopt.plugin.steps.join.AdaptiveJoinMeta;
import flowopt.plugin.steps.join.JoinInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pentaho.di.core.CheckResultInterface;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.di.trans.steps.dummytrans.DummyTransMeta;
import org.pentaho.di.trans.steps.filterrows.FilterRowsMeta;

/** Builds a transformation step by step, and runs it on real Kettle. */
public final class Canvas {
  public final TransMeta flow;

  /** What a run left: the rows that each Dummy read and their layout, by its name, and the log. */
  public record Outcome(
      boolean failed,
      Map<String, List<List<Object>>> rows,
      Map<String, RowMetaInterface> layouts,
      String log) {
    public List<Object> column(String step, int index) {
      return rows.get(step).stream().map(row -> row.get(index)).toList();
    }
  }

  public Canvas() {
    LocalKettle.start();
    flow = new TransMeta();
    flow.setName("canvas");
  }

  Canvas(TransMeta flow) {
    this.flow = flow;
  }

  public Canvas add(String name, StepMetaInterface settings, String... from) {
    StepMeta step = new StepMeta(name, settings);
    step.setDraw(true);
    flow.addStep(step);
    for (String source : from) {
      flow.addTransHop(new TransHopMeta(flow.findStep(source), step));
    }
    return this;
  }

  public Canvas source(String name, String fields, List<Object[]> rows) {
    return add(
        name,
        new RowsMeta(LocalKettle.layout(fields), rows.size(), i -> rows.get((int) i).clone()));
  }

  public Canvas dummy(String name, String... from) {
    return add(name, new DummyTransMeta(), from);
  }

  /** A Filter rows for each condition, in a row, and then the Dummy "out". */
  public Canvas filtersInSeries(String from, List<Condition> conditions) {
    String previous = from;
    for (int i = 0; i < conditions.size(); i++) {
      FilterRowsMeta filter = new FilterRowsMeta();
      filter.setCondition((Condition) conditions.get(i).clone());
      add("filter " + i, filter, previous);
      previous = "filter " + i;
    }
    return dummy("out", previous);
  }

  public static AdaptiveFilterMeta filter(String policy, List<Condition> conditions) {
    AdaptiveFilterMeta filter = new AdaptiveFilterMeta();
    filter.setPolicy(policy);
    filter.setConditions(conditions);
    return filter;
  }

  public static JoinInput stream(String step, String keys, String time, String size, String unit) {
    JoinInput input = new JoinInput();
    input.setStepName(step);
    input.setKeyFields(keys);
    input.setTimeField(time);
    input.setWindowSize(size);
    input.setWindowUnit(unit);
    return input;
  }

  /** The step "join" with a hop from each stream, and then the Dummy "out". */
  public Canvas join(String policy, List<JoinInput> inputs) {
    AdaptiveJoinMeta join = new AdaptiveJoinMeta();
    join.setPolicy(policy);
    join.setInputs(inputs);
    return add("join", join, inputs.stream().map(JoinInput::getStepName).toArray(String[]::new))
        .dummy("out", "join");
  }

  /** Ties names to steps, as loading a file does. */
  Canvas linked() {
    flow.getSteps()
        .forEach(step -> step.getStepMetaInterface().searchInfoAndTargetSteps(flow.getSteps()));
    flow.clearCaches();
    return this;
  }

  public Trans newRun() {
    return new Trans(linked().flow);
  }

  public Outcome run() {
    // With priorities on, a step sleeps for a millisecond on every row of a short stream.
    flow.setUsingThreadPriorityManagment(false);
    Trans trans = newRun();
    Map<String, List<List<Object>>> rows = new HashMap<>();
    Map<String, RowMetaInterface> layouts = Collections.synchronizedMap(new HashMap<>());
    boolean failed;
    try {
      trans.prepareExecution(null);
      for (StepMetaDataCombi step : trans.getSteps()) {
        if (step.meta instanceof DummyTransMeta) {
          List<List<Object>> seen =
              rows.computeIfAbsent(
                  step.stepname, name -> Collections.synchronizedList(new ArrayList<>()));
          step.step.addRowListener(
              new RowAdapter() {
                @Override
                public void rowReadEvent(RowMetaInterface layout, Object[] row) {
                  layouts.put(step.stepname, layout);
                  seen.add(Arrays.asList(Arrays.copyOf(row, layout.size())));
                }
              });
        }
      }
      trans.startThreads();
      trans.waitUntilFinished();
      failed = trans.getErrors() > 0;
    } catch (KettleException e) {
      failed = true;
    }
    String log = KettleLogStore.getAppender().getBuffer(trans.getLogChannelId(), false).toString();
    KettleLogStore.discardLines(trans.getLogChannelId(), true);
    return new Outcome(failed, rows, layouts, log);
  }

  /** What Verify says about one step, each remark after its kind. */
  public List<String> verify(String step) {
    List<CheckResultInterface> remarks = new ArrayList<>();
    linked().flow.checkSteps(remarks, false, null, flow, null, null);
    return remarks.stream()
        .filter(remark -> flow.findStep(step).equals(remark.getSourceInfo()))
        .map(remark -> remark.getTypeDesc() + ": " + remark.getText())
        .toList();
  }
}
