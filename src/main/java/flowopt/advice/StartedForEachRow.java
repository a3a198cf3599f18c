package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.Executors;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.util.List;
import java.util.Optional;

/** A transformation or job is loaded, connected and started again for each row. */
public final class StartedForEachRow implements Rule {
  private static final String NAME = "started-for-each-row";

  /** Fewer starts are a loop over files or tables, which is what the setting is for. */
  private static final long MANY_STARTS = 50;

  /** A longer run is busy with its rows, and not with starting. */
  private static final double SHORT_RUN_NANOS = 1e9;

  /** Ranks an executor that was not timed. Starting a few threads takes no less. */
  private static final double LEAST_START_NANOS = 1e6;

  private static final String READ_ROWS = "with Get rows from result in place of parameters";

  StartedForEachRow() {}

  @Override
  public List<Advice> at(Subject subject, Step step) {
    if (!Executors.startsForEachRow(subject.analysis, step) || !subject.mayGet(step, MANY_STARTS)) {
      return emptyList();
    }
    List<String> fields = Executors.parameterFields(step);
    // Without a count, a job or rows that become parameters are more likely to be such a loop.
    if ((!fields.isEmpty() || Executors.startsJob(step))
        && !subject.countedRows(step).isPresent()) {
      return emptyList();
    }
    fields.replaceAll(Names::quote);
    String callee = Executors.startsJob(step) ? "job" : "transformation";
    String size = " the number of rows to send to 1000 under \"Row grouping\"";
    Advice advice =
        subject.onTime(
            NAME,
            step,
            1,
            step + " starts its " + callee + " anew for each of " + subject.itsRows(step) + ".",
            fields.isEmpty()
                ? "Set" + size + ", unless the " + callee + " relies on getting one row."
                : "Let the "
                    + callee
                    + " read "
                    + Words.list(fields)
                    + " "
                    + READ_ROWS
                    + ". Then set"
                    + size
                    + ".");
    return singletonList(
        subject.isTimed(step)
            ? advice
            : advice.staking(subject.forecast.input(step).rows() * LEAST_START_NANOS, false));
  }

  /**
   * For a job entry or an executor step that runs for each row, with its calls in a recorded run.
   */
  public static Optional<Advice> inRun(String name, boolean isEntry, long calls, double nanos) {
    String remedy =
        (isEntry
                ? "Clear its option to execute for every input row"
                : "Set the number of rows to send to 1000 under \"Row grouping\"")
            + ", and let it read the rows "
            + READ_ROWS
            + ".";
    return calls < MANY_STARTS || nanos / calls > SHORT_RUN_NANOS
        ? Optional.empty()
        : Optional.of(
            new Advice(
                    NAME,
                    Advice.Kind.TIME,
                    name,
                    Names.quote(name)
                        + " was started "
                        + Words.count((double) calls)
                        + " times, once for each row.",
                    remedy)
                .staking(nanos, true));
  }
}
