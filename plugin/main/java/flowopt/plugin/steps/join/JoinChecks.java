package flowopt.plugin.steps.join;

import flowopt.adaptive.join.MultiwayJoin;
import flowopt.plugin.steps.Findings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;

/** Finds what is wrong with a join before any row flows. */
final class JoinChecks {
  /** With two streams there is no order to learn, but the windows work all the same. */
  private static final int LEAST_STREAMS = 2;

  private final List<JoinInput> inputs;
  private final Findings findings;
  private final TransMeta flow;
  private final StepMeta step;

  JoinChecks(List<JoinInput> inputs, Findings findings, TransMeta flow, StepMeta step) {
    this.inputs = inputs;
    this.findings = findings;
    this.flow = flow;
    this.step = step;
  }

  void checkSettings(VariableSpace space) {
    if (inputs.size() < LEAST_STREAMS || inputs.size() > MultiwayJoin.MAX_STREAMS) {
      findings.error("Join.Error.Count", inputs.size(), LEAST_STREAMS, MultiwayJoin.MAX_STREAMS);
    }
    if (step.getCopies() > 1 || step.isPartitioned()) {
      findings.error("Join.Error.Copies");
    }
    for (JoinInput input : inputs) {
      JoinInput first = inputs.get(0);
      if (input.keys().isEmpty()) {
        findings.error("Join.Error.NoKey", input.getStepName());
      } else if (!first.keys().isEmpty() && input.keys().size() != first.keys().size()) {
        findings.error("Join.Error.KeyCount", input.getStepName(), first.getStepName());
      }
      if (input.getTimeField().isEmpty() != first.getTimeField().isEmpty()) {
        findings.error("Join.Error.SomeTimes", input.getStepName(), first.getStepName());
      }
      findings.attempt(() -> input.extent(space));
    }
    checkHops();
    checkForSharedSource();
  }

  private void checkHops() {
    String[] hops = flow.getPrevStepNames(step);
    Set<String> listed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (JoinInput input : inputs) {
      if (!listed.add(input.getStepName())) {
        findings.error("Join.Error.Twice", input.getStepName());
      } else if (!input.source().isAmong(hops)) {
        findings.error("Join.Error.NoHop", input.getStepName());
      } else if (flow.findStep(input.getStepName()).getCopies() > 1) {
        findings.error("Join.Error.SourceCopies", input.getStepName());
      }
    }
    for (String hop : hops) {
      if (!listed.contains(hop)) {
        findings.error("Join.Error.Unlisted", hop);
      }
    }
  }

  /** While the join waits for one branch, the other can fill up and stop what feeds them both. */
  private void checkForSharedSource() {
    Set<StepMeta> seen = new HashSet<>();
    for (StepMeta source : flow.getPrevSteps(step)) {
      for (StepMeta upstream : withAllBefore(source)) {
        if (!seen.add(upstream)) {
          findings.warning("Join.Warning.SharedSource", upstream.getName(), flow.getSizeRowset());
          return;
        }
      }
    }
  }

  private Set<StepMeta> withAllBefore(StepMeta start) {
    Set<StepMeta> found = new LinkedHashSet<>();
    Deque<StepMeta> open = new ArrayDeque<>(Collections.singleton(start));
    while (!open.isEmpty()) {
      StepMeta next = open.remove();
      if (found.add(next)) {
        Collections.addAll(open, flow.getPrevSteps(next));
      }
    }
    return found;
  }

  void checkFields() {
    List<JoinFields> checked = new ArrayList<>();
    for (JoinInput input : inputs) {
      StepMeta source = flow.findStep(input.getStepName());
      if (source != null) {
        findings.attempt(
            () -> {
              JoinFields fields = new JoinFields(input, flow.getStepFields(source, step, null));
              checked.add(fields);
              fields.requireLike(checked.get(0));
            });
      }
    }
  }
}
