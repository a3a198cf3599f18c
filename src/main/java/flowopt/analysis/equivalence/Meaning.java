package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One flow, written down as terms. */
final class Meaning {
  final Analysis analysis;
  final Reading reading;
  final Risks risks;
  private final Map<String, Sight> sights = new HashMap<>();
  private final Map<String, Objection> obstacles = new HashMap<>();
  private final Map<String, Objection> settingObstacles = new HashMap<>();

  Meaning(Analysis analysis, Reading reading) {
    this.analysis = analysis;
    this.reading = reading;
    risks = new Risks(analysis);
    Map<Hop, Relation> streams = new HashMap<>();
    Map<String, Timing> timings = new HashMap<>();
    for (Step step : analysis.steps()) {
      Map<Hop, Relation> inputs = new LinkedHashMap<>();
      List<Timing> main = new ArrayList<>();
      List<Timing> info = new ArrayList<>();
      for (Hop hop : analysis.flow().inputs(step)) {
        inputs.put(hop, Objects.requireNonNull(streams.remove(hop)));
        (analysis.isInfoHop(hop) ? info : main)
            .add(Objects.requireNonNull(timings.get(hop.from().key())));
      }
      Timing timing = main.isEmpty() && info.isEmpty() ? Timing.START : Timing.at(main, info);
      Evaluation evaluation = new Evaluation(this, step, inputs, timing);
      sights.put(step.key(), evaluation.sight);
      timings.put(step.key(), timing.after(analysis.facts(step)));
      streams.putAll(Routing.outputsOf(evaluation));
    }
  }

  Optional<Sight> sightOf(Step step) {
    return Optional.ofNullable(sights.get(step.key()));
  }

  /** Notes why a step's result depends on all its rows or outputs, should those come to differ. */
  void note(Step step, Optional<Objection> obstacle) {
    obstacle.ifPresent(hold -> obstacles.putIfAbsent(step.key(), hold));
  }

  /** Notes why a step's result depends on its mode or type. */
  void noteSettings(Step step, Optional<Objection> obstacle) {
    obstacle.ifPresent(hold -> settingObstacles.putIfAbsent(step.key(), hold));
  }

  Optional<Objection> obstacleAt(Step step, boolean hasOtherSettings) {
    Objection hold = obstacles.get(step.key());
    return Optional.ofNullable(
        hold == null && hasOtherSettings ? settingObstacles.get(step.key()) : hold);
  }

  boolean holds(Step step, AssertedFact fact) {
    return analysis.marks().holds(step.name(), fact);
  }
}
