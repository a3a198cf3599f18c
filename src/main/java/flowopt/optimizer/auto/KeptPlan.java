package flowopt.optimizer.auto;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import flowopt.Version;
import flowopt.analysis.Analysis;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.optimizer.Outcome;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.run.Hashes;
import flowopt.profile.run.SeenColumn;
import flowopt.rewrite.Move;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * All that a written result rests on, so that the job entry can leave it in place while none of it
 * changes. It holds counts and hashes, and no part of the flow. Its fields are stored by name.
 */
public final class KeptPlan {
  private static final String FORMAT = "flowopt-kept-plan";
  private static final int VERSION = 1;

  /** What a filter passes, or a server takes, can change while the sources keep their size. */
  private static final int MOST_DAYS = 30;

  private String format = "";
  private int version;
  private long day;
  private String question = "";
  private String result = "";
  private List<String> variables = new ArrayList<>();
  private String values = "";
  private Map<String, Long> rows = new TreeMap<>();
  private Map<String, String> columns = new TreeMap<>();

  /** The factor by which rows may grow, which is less where a sort is near its bound. */
  private double growth = Drift.ROWS;

  /** What is the case on one night. */
  public static final class Night {
    final String question;
    final Analysis analysis;
    final Map<String, String> variables;
    final long day;

    /** The settings are all else that the plan depends on, such as the algorithm. */
    public Night(Analysis analysis, Map<String, String> variables, String settings, LocalDate day) {
      this.analysis = analysis;
      this.variables = variables;
      this.day = day.toEpochDay();
      StringBuilder text = new StringBuilder(Version.NUMBER + settings);
      // Other files decide some of this: shared steps, callers and kettle.properties.
      for (Step step : analysis.steps()) {
        text.append(analysis.marks().isPinned(step.name()))
            .append(analysis.facts(step).fixedReason());
      }
      question = hash(text.append(Hashes.of(analysis.flow().toBytes())));
    }
  }

  private KeptPlan() {}

  /** The figures are those that {@link #change} will be given again. */
  public KeptPlan(Night night, Outcome outcome, Profile figures, String resultHash) {
    format = FORMAT;
    version = VERSION;
    day = night.day;
    question = night.question;
    result = resultHash;
    variables.addAll(outcome.neededVariables());
    variables.add("KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO");
    values = valuesOn(night);
    rows = rowsOf(night.analysis, figures);
    Analysis learnt = outcome.original().analysis();
    for (Step step : learnt.steps()) {
      if (outcome.changesFlow() && learnt.facts(step).learntFromProfile()) {
        columns.put(step.name(), columnsOf(outcome.optimization().profile(), step));
      }
    }
    for (Move move : outcome.moves()) {
      for (Move.SortBound bound : move.bounds()) {
        growth = Math.min(growth, bound.bufferRows() / Math.max(1, bound.expectedRows()));
      }
    }
  }

  /** Empty if the bytes are damaged or of another version; the plan is then made afresh. */
  public static Optional<KeptPlan> parse(byte[] json) {
    try {
      return Optional.ofNullable(
              new Gson().fromJson(new String(json, StandardCharsets.UTF_8), KeptPlan.class))
          .filter(plan -> FORMAT.equals(plan.format) && plan.version == VERSION);
    } catch (JsonParseException e) {
      return Optional.empty();
    }
  }

  public byte[] toBytes() {
    return (new Gson().toJson(this) + "\n").getBytes(StandardCharsets.UTF_8);
  }

  /** Why the result cannot stay, as a clause. The figures are asked for only if all else holds. */
  public Optional<String> change(Night night, String resultHash, Supplier<Profile> figures) {
    if (!question.equals(night.question)) {
      return Optional.of("the transformation or this entry has changed");
    }
    if (!result.equals(resultHash)) {
      return Optional.of("the result is missing or has been edited");
    }
    if (!values.equals(valuesOn(night))) {
      return Optional.of("a variable that the plan relies on has another value");
    }
    if (Math.abs(night.day - day) > MOST_DAYS) {
      return Optional.of("the plan is over " + MOST_DAYS + " days old");
    }
    return changeIn(night.analysis, figures.get());
  }

  private Optional<String> changeIn(Analysis analysis, Profile figures) {
    for (Map.Entry<String, String> then : columns.entrySet()) {
      Step step = analysis.flow().step(then.getKey());
      if (!then.getValue().equals(columnsOf(figures, step))) {
        return Optional.of(step + " no longer shows the same columns");
      }
    }
    Map<String, Long> now = rowsOf(analysis, figures);
    for (Map.Entry<String, Long> then : rows.entrySet()) {
      long count = now.getOrDefault(then.getKey(), then.getValue());
      if (Drift.differs(then.getValue(), count, growth)) {
        return Optional.of(
            String.format(
                Locale.ROOT,
                "the rows of %s have gone from %,d to %,d",
                then.getKey(),
                then.getValue(),
                count));
      }
    }
    return Optional.empty();
  }

  /** A small sample tells the size of the sources only. A whole run tells each hop's too. */
  private static Map<String, Long> rowsOf(Analysis analysis, Profile figures) {
    Map<String, Long> counts = new TreeMap<>();
    for (Step step : analysis.steps()) {
      StepRows seen = figures.of(step).map(StepProfile::rows).orElse(null);
      if (seen != null && seen.basis() != Basis.UNKNOWN && analysis.mainInputs(step).isEmpty()) {
        counts.put(step.toString(), Math.round(seen.written()));
      } else if (seen != null && seen.basis() == Basis.EXACT) {
        seen.out()
            .forEach(
                (next, count) ->
                    counts.put(
                        "the hop from " + step + " to " + Names.quote(next), Math.round(count)));
      }
    }
    return counts;
  }

  private static String columnsOf(Profile figures, Step step) {
    StringBuilder text = new StringBuilder();
    for (SeenColumn column :
        figures.of(step).map(StepProfile::columns).orElse(Collections.emptyList())) {
      text.append(column.name()).append('\0').append(column.type()).append(column.flags());
    }
    return hash(text);
  }

  private String valuesOn(Night night) {
    return hash(
        variables.stream()
            .map(name -> String.valueOf(night.variables.get(name)))
            .collect(Collectors.joining("\0")));
  }

  private static String hash(CharSequence text) {
    return Long.toHexString(Hashes.of(text.toString()));
  }
}
