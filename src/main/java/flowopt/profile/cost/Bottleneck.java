package flowopt.profile.cost;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The slowest step of a flow, named only if no step of unknown cost could be slower. */
public final class Bottleneck {
  private static final int NAMES_SHOWN = 3;

  private final Forecast forecast;
  private final List<Step> known;
  private final @Nullable Step slowest;
  private final List<Step> suspects;

  private Bottleneck(Forecast forecast) {
    this.forecast = forecast;
    known = new ArrayList<>(forecast.analysis().steps());
    known.removeIf(step -> forecast.certainty(step) == Certainty.UNKNOWN || nanos(step) == 0);
    slowest = known.stream().max(Comparator.comparingDouble(this::pace)).orElse(null);
    double toBeat = slowest == null ? 0 : pace(slowest);
    suspects = new ArrayList<>(forecast.analysis().steps());
    suspects.removeIf(
        step ->
            step.equals(slowest)
                || forecast.certainty(step) == Certainty.MEASURED
                || Ceilings.of(forecast, step) / copies(step) <= toBeat);
    suspects.sort(Comparator.comparingDouble(step -> -Ceilings.of(forecast, step)));
  }

  public static Bottleneck of(Forecast forecast) {
    return new Bottleneck(forecast);
  }

  /** A clause such as "no rows were read", if the run behind the figures shows nothing. */
  public Optional<String> whyEmpty() {
    Analysis analysis = forecast.analysis();
    List<Step> run = new ArrayList<>(analysis.steps());
    run.removeIf(step -> !forecast.wasRun(step));
    if (run.isEmpty()) {
      return Optional.of("no step was run");
    }
    // A lookup table may have rows on a night that brings none.
    run.removeIf(step -> !analysis.mainInputs(step).isEmpty() || onlyFeedsLookups(step));
    boolean empty = !run.isEmpty() && run.stream().allMatch(step -> forecast.rowsOut(step) == 0);
    return empty ? Optional.of("no rows were read") : Optional.empty();
  }

  private boolean onlyFeedsLookups(Step step) {
    Analysis analysis = forecast.analysis();
    Set<Step> onward = new HashSet<>(Collections.singleton(step));
    for (Step next : analysis.steps()) {
      if (analysis.mainInputs(next).stream().anyMatch(hop -> onward.contains(hop.from()))) {
        onward.add(next);
      }
    }
    return onward.stream().noneMatch(last -> analysis.flow().outputs(last).isEmpty());
  }

  /** Empty if the run was empty, or there are {@link #suspects}. */
  public Optional<Step> step() {
    return suspects.isEmpty() ? slowestMeasured() : Optional.empty();
  }

  /** The slowest of the steps whose cost is known. */
  public Optional<Step> slowestMeasured() {
    return whyEmpty().isPresent() ? Optional.empty() : Optional.ofNullable(slowest);
  }

  /** The steps that could be slower than that one, the likeliest first. */
  public List<Step> suspects() {
    return Collections.unmodifiableList(suspects);
  }

  /** The step's own time in a full run, with its set-up. */
  public double nanos(Step step) {
    return forecast.ownWork(step) + forecast.rate(step).fixedNanos;
  }

  /** The time of all steps whose cost is known. */
  public double totalNanos() {
    return known.stream().mapToDouble(this::nanos).sum();
  }

  private double pace(Step step) {
    return nanos(step) / copies(step);
  }

  private static int copies(Step step) {
    return Math.max(1, step.xml().number("copies", 1));
  }

  /** All that may be said, in a sentence or two. */
  public String sentence() {
    Optional<String> empty = whyEmpty();
    if (empty.isPresent()) {
      return "Nothing was measured, since " + empty.get() + ".";
    }
    if (slowest == null) {
      return "The bottleneck is not known, since no step was timed.";
    }
    String share =
        String.format(
            Locale.ROOT,
            "%s, with %.0f%% of the %.2f s that the measured steps work in a full run.",
            slowest,
            100 * nanos(slowest) / totalNanos(),
            totalNanos() / 1e9);
    if (suspects.isEmpty()) {
      return "Bottleneck: " + share;
    }
    return "The bottleneck is not known: it may be "
        + suspects.stream()
            .limit(NAMES_SHOWN)
            .map(Step::toString)
            .collect(Collectors.joining(" or "))
        + (suspects.size() > NAMES_SHOWN ? " or " + (suspects.size() - NAMES_SHOWN) + " more" : "")
        + ", whose time could not be measured"
        + (suspects.stream().anyMatch(known::contains) ? " in full" : "")
        + ". Of the rest, the slowest is "
        + share;
  }
}
