package flowopt.plugin.spoon;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.plugin.engine.RunningPdi;
import flowopt.profile.Profile;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.report.diagram.Diagram;
import flowopt.ui.Host;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.ui.spoon.Spoon;

/** One open transformation, as the dialog sees it. */
final class SpoonHost implements Host {
  private final Spoon spoon;
  private final TransMeta meta;
  private final Memory memory;
  private final Flow flow;
  private final Map<String, String> variables;
  private final List<TransMeta> open;
  private final boolean isAsSaved;

  SpoonHost(Spoon spoon, TransMeta meta) {
    this.spoon = spoon;
    this.meta = meta;
    memory = Memory.of(meta);
    flow = OpenFlow.of(meta);
    variables = OpenFlow.variables(meta, flow);
    open = Arrays.asList(spoon.getLoadedTransformations());
    isAsSaved = OpenFlow.hasFile(meta) && !meta.hasChanged() && !flow.source().contains("://");
  }

  @Override
  public Flow flow() {
    return flow;
  }

  @Override
  public Map<String, String> variables() {
    return variables;
  }

  @Override
  public Map<String, String> kettleProperties() {
    return RunningPdi.properties();
  }

  @Override
  public Map<Step, String> unchangeableSteps() {
    return HeldSteps.unchangeable(meta, flow);
  }

  @Override
  public Engine newEngine() {
    return new ChildEngine(RunningPdi.locate());
  }

  @Override
  public Optimization resume(Optimization fresh) {
    return memory.resume(fresh);
  }

  @Override
  public Optional<Profile> lastRun() {
    return memory.lastRun(flow);
  }

  @Override
  public Optional<Flow> savedFlow() {
    return Optional.of(flow.source())
        .filter(source -> isAsSaved)
        .map(Paths::get)
        .filter(Files::isRegularFile)
        .map(Flow::read);
  }

  @Override
  public void remember(Optimization optimization, Diagram before, Diagram after) {
    memory.keep(optimization, before, after);
    spoon.refreshGraph();
  }

  @Override
  public void change(Flow from, Flow to) {
    LiveChange.apply(meta, from, to);
    if (!spoon.getShell().isDisposed()) {
      spoon.setUndoMenu(meta);
      spoon.refreshTree();
      spoon.refreshGraph();
    }
  }

  @Override
  public Runnable prepareCopy(Flow result) {
    TransMeta copy = OpenFlow.copy(meta, flow, result, open::contains);
    return () -> {
      Memory.of(copy).copy(memory);
      spoon.addTransGraph(copy);
      spoon.refreshTree();
      spoon.refreshGraph();
    };
  }

  @Override
  public void log(Throwable fault) {
    spoon.getLog().logError("flowopt failed", fault);
  }
}
