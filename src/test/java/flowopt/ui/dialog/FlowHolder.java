package flowopt.ui.dialog;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.profile.Profile;
import flowopt.profile.engine.Engine;
import flowopt.report.diagram.Diagram;
import flowopt.ui.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A host that holds a flow and its history, on a machine without PDI. */
class FlowHolder implements Host {
  final List<Flow> history = new ArrayList<>();
  final List<Flow> copies = new ArrayList<>();
  final Map<Step, String> unchangeable = new HashMap<>();
  final Map<String, String> kettleProperties = new HashMap<>();
  volatile Optional<Profile> lastRun = Optional.empty();

  FlowHolder(Flow flow) {
    history.add(flow);
  }

  Flow now() {
    return history.get(history.size() - 1);
  }

  @Override
  public Flow flow() {
    return history.get(0);
  }

  @Override
  public Map<String, String> variables() {
    return Map.of();
  }

  @Override
  public Map<String, String> kettleProperties() {
    return kettleProperties;
  }

  @Override
  public Map<Step, String> unchangeableSteps() {
    return unchangeable;
  }

  @Override
  public Engine newEngine() {
    throw new BadInputException("There is no PDI here.");
  }

  @Override
  public Optimization resume(Optimization fresh) {
    return fresh;
  }

  @Override
  public Optional<Profile> lastRun() {
    return lastRun;
  }

  @Override
  public Optional<Flow> savedFlow() {
    return Optional.empty();
  }

  @Override
  public void remember(Optimization optimization, Diagram before, Diagram after) {}

  @Override
  public void change(Flow from, Flow to) {
    history.add(to);
  }

  @Override
  public Runnable prepareCopy(Flow flow) {
    return () -> copies.add(flow);
  }

  @Override
  public void log(Throwable fault) {
    Desktop.FAULTS.add(fault);
  }
}
