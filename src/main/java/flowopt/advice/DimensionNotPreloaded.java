package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.DimensionReader;
import flowopt.ktr.Step;
import flowopt.steps.field.FieldType;
import java.util.List;

/** A Dimension lookup that only reads asks for its rows one at a time. */
final class DimensionNotPreloaded implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step step) {
    DimensionReader reader = DimensionReader.of(subject.analysis, step).orElse(null);
    if (reader == null
        || reader.preloads()
        || !subject.mayGet(step, Subject.MANY_ROWS)
        || subject.analysis.placement().tableWriter(step).isPresent()
        || (!subject.isTimed(step) && (reader.cachesAll() || subject.isAccelerated(step)))) {
      return emptyList();
    }
    // Kettle's pre-loaded cache fails on a Date if the table's dates come as Timestamps.
    boolean wouldFail =
        reader.link.hasTimestampType()
            && !subject
                .analysis
                .facts(step)
                .input()
                .find(reader.dateField())
                .filter(date -> date.type() == FieldType.TIMESTAMP)
                .isPresent();
    return singletonList(
        subject.onTime(
            "dimension-not-preloaded",
            step,
            1,
            step
                + " queries "
                + reader.table()
                + " for each of "
                + subject.itsRows(step)
                + " that its cache misses.",
            "If that table fits in memory, tick \"Pre-load the cache?\""
                + (wouldFail
                    ? ", and give the step a date field of the type Timestamp, or it fails."
                    : ".")
                + " Keys must then match exactly, in case too."));
  }
}
