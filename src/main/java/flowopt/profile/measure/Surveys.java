package flowopt.profile.measure;

import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.Sampling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Has the engine collect rows from all over each main source. The first rows of a sorted file or
 * table would all pass a filter on its key, or all fail it.
 */
final class Surveys {
  private static final Duration READING_TIME = Duration.ofSeconds(3);

  /** A bound for a driver that fetches a whole result, and more than that time reads. */
  private static final long MOST_ROWS = 10_000_000;

  /** A longer CSV file is not read through, but in parts by copies that seek to their place. */
  private static final long READ_THROUGH = 200_000;

  private static final int PARTS = 100;

  /** A copy reads no further than its first buffer. */
  private static final int PART_BYTES = 1 << 18;

  /** A source that was read nearly to its end deserves no remark. */
  private static final double NEARLY_ALL = 0.9;

  private final Engine engine;
  private final RunSettings settings;
  private final Set<String> spread = new HashSet<>();
  private final Map<String, Long> sizes = new HashMap<>();

  /** Per source, the rows from its start among which its sample was taken, if not all. */
  private final Map<String, Long> reach = new HashMap<>();

  Surveys(Engine engine, RunSettings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  /** Call with a run that asked for sizes. */
  void noteSizes(Sampling sampling, RunResult first) {
    for (Step source : sampling.cutShort(first)) {
      StepRun seen = first.of(source.name());
      Stream.of(seen.available, seen.rowBound)
          .filter(Objects::nonNull)
          .min(Long::compare)
          .ifPresent(rows -> sizes.put(source.name(), rows));
    }
  }

  /** Returns whether any source's sample is spread now. One that fails keeps its first rows. */
  boolean take(Analysis analysis, Sampling sampling, RunResult first, long wanted) {
    if (wanted <= MOST_ROWS) {
      sampling.spreadable(first).forEach(source -> take(analysis, source, wanted));
    }
    return !spread.isEmpty();
  }

  private void take(Analysis analysis, Step source, long wanted) {
    boolean seeks =
        canSeek(source) && sizeOf(source).orElse(0) > Math.max(READ_THROUGH, 2 * wanted);
    Element xml = source.xml().with("GUI/draw", "Y");
    Flow alone = alone(analysis.flow(), seeks ? inParts(xml) : xml);
    long limit = seeks ? (wanted + PARTS - 1) / PARTS : MOST_ROWS;
    Analysis read = Analysis.of(alone, analysis.knowledge().withMarks(Marks.NONE));
    RunRequest request =
        new HarmlessFlow(read, settings)
            .request(RunRequest.Mode.SURVEY, Collections.singletonMap(source.name(), limit));
    request.surveyRows = wanted;
    request.surveyNanos =
        (seeks ? settings.timeLimit() : shorter(settings.timeLimit().dividedBy(4))).toNanos();
    RunResult result = engine.run(request, settings.timeLimit(), activity -> {});
    StepRun seen = result.of(source.name());
    if (result.failure != null) {
      // It may have ended the child, and with it the earlier surveys.
      spread.clear();
    }
    if (result.failure != null || !result.refused.isEmpty() || seen.rowsWritten == 0) {
      return;
    }
    spread.add(source.name());
    if (!seeks && seen.cutShort) {
      reach.put(source.name(), seen.rowsWritten);
    } else if (!seeks) {
      sizes.put(source.name(), seen.rowsWritten);
    }
  }

  private static Element inParts(Element csv) {
    return csv.with("parallel", "Y")
        .with("copies", "" + PARTS)
        .with("buffer_size", "" + PART_BYTES);
  }

  private static Duration shorter(Duration time) {
    return time.compareTo(READING_TIME) < 0 ? time : READING_TIME;
  }

  /** A copy starts behind the first line break that it finds. */
  private static boolean canSeek(Step source) {
    return source.is("CsvInput")
        && !source.xml().flag("newline_possible")
        && source.xml().text("rownum_field").isEmpty()
        && source
            .xml()
            .text("encoding")
            .matches("(?i)|UTF-8|ISO-8859-\\d+|US-ASCII|windows-125\\d");
  }

  private static Flow alone(Flow flow, Element source) {
    List<Element> children = new ArrayList<>(flow.xml().children());
    children.removeIf(
        child -> child.is("step") || child.is("order") || child.is("step_error_handling"));
    children.add(source.copy());
    return flow.withXml(flow.xml().withChildren(children));
  }

  void applyTo(RunRequest request) {
    request.spreadSources.addAll(spread);
  }

  /** The rows that a source has in all, if it was cut short and that is known. */
  OptionalLong sizeOf(Step source) {
    Long size = sizes.get(source.name());
    return size == null ? OptionalLong.empty() : OptionalLong.of(size);
  }

  /** What the user should know of a source that was cut short after so many rows. */
  Optional<String> remarkOn(Step source, long sample) {
    Long rows = spread.contains(source.name()) ? reach.get(source.name()) : Long.valueOf(sample);
    if (rows == null
        || !Sampling.readsOutsideData(source)
        || rows >= NEARLY_ALL * sizeOf(source).orElse(Long.MAX_VALUE)) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "The sample of %s comes from its first %,d rows. If it is sorted, the rest may differ.",
            source,
            rows));
  }
}
