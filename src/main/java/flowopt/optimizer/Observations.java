package flowopt.optimizer;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.run.SeenColumn;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the columns that a profile saw into knowledge for the analysis. */
final class Observations {
  private Observations() {}

  /** A step's columns depend on all that feeds it, so one stale step voids those downstream. */
  static Analysis learn(Analysis analysis, Profile profile) {
    Set<Step> stale = new HashSet<>(profile.staleOrMissing(analysis.flow()));
    Map<String, List<Column>> columns = new HashMap<>();
    for (Step step : analysis.steps()) {
      if (analysis.flow().inputs(step).stream().anyMatch(hop -> stale.contains(hop.from()))) {
        stale.add(step);
      }
      if (!stale.contains(step) && analysis.facts(step).output().isOpen()) {
        profile
            .of(step)
            .map(StepProfile::columns)
            .filter(seen -> !seen.isEmpty())
            .ifPresent(seen -> columns.put(step.name(), columnsOf(step, seen)));
      }
    }
    return columns.isEmpty()
        ? analysis
        : Analysis.of(analysis.flow(), analysis.knowledge().withObserved(columns));
  }

  private static List<Column> columnsOf(Step step, List<SeenColumn> seen) {
    List<Column> columns = new ArrayList<>();
    for (SeenColumn column : seen) {
      Shape shape = Shape.of(column.type());
      boolean text = shape.type() == FieldType.STRING || shape.type() == FieldType.UNKNOWN;
      shape =
          shape
              .with(Trait.LAZY, column.is(SeenColumn.Flag.LAZY))
              .with(Trait.DESCENDING, column.is(SeenColumn.Flag.DESCENDING))
              .with(Trait.IGNORES_CASE, text && column.is(SeenColumn.Flag.CASE_INSENSITIVE))
              .with(Trait.COLLATED, text && column.is(SeenColumn.Flag.COLLATED));
      // A profile does not say on which side.
      shape = text && column.is(SeenColumn.Flag.TRIMMED) ? shape.withUnknown(Aspect.TRIM) : shape;
      columns.add(new Column(column.name(), shape, new Value(step.name(), column.name())));
    }
    return columns;
  }
}
