package flowopt.profile.sample;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.run.CountQuery;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Which sources of a flow are sampled. Cutting a lookup's input, or both sides of a join, would
 * lose matches and so change every selectivity behind it.
 */
public final class Sampling {
  /** What a step's rows end up as. One that serves several ends is read for the first. */
  private enum Use {
    MAIN(0),
    /** Whole, up to what the child's default heap holds beside a sample. */
    LOOKUP(1_000_000),
    /** Lower, since the side of a join may well be the flow's largest input. */
    JOIN_SIDE(300_000);

    final long rows;

    Use(long rows) {
      this.rows = rows;
    }
  }

  private static final List<String> LINE_READERS =
      Arrays.asList("CsvInput", "TextFileInput", "OldTextFileInput", "FixedInput");

  /** With those, the types that are sources even when a hop brings them file names or arguments. */
  private static final List<String> OTHER_READERS =
      Arrays.asList("TableInput", "ExcelInput", "JsonInput", "getXMLData");

  /** Types that pair the rows of main inputs which are all sampled. */
  private static final List<String> PAIRING = Arrays.asList("MergeRows", "MultiwayMergeJoin");

  private final Analysis analysis;
  private final List<Step> sources;
  private final Map<Step, Use> uses = new HashMap<>();

  public Sampling(HarmlessFlow harmless) {
    analysis = harmless.analysis();
    List<Step> steps = analysis.steps();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      uses.put(
          step,
          analysis.flow().outputs(step).stream()
              .filter(hop -> !analysis.isDeadEnd(hop.to()))
              .map(this::useOf)
              .sorted()
              .findFirst()
              .orElse(Use.MAIN));
    }
    sources = harmless.running().stream().filter(this::isSource).collect(Collectors.toList());
  }

  private Use useOf(Hop hop) {
    Use beyond = uses.getOrDefault(hop.to(), Use.MAIN);
    if (analysis.isInfoHop(hop)) {
      return Use.LOOKUP;
    }
    return beyond == Use.MAIN && isSecondSide(hop) ? Use.JOIN_SIDE : beyond;
  }

  private boolean isSecondSide(Hop hop) {
    StepFacts facts = analysis.facts(hop.to());
    if (!isJoin(hop.to())) {
      return false;
    }
    String first =
        facts.links().stream()
            .filter(link -> link.role() == Link.Role.INPUT)
            .map(Link::stepKey)
            .findFirst()
            .orElse(analysis.mainInputs(hop.to()).get(0).from().key());
    String sampled =
        facts
            .join()
            .filter(join -> join.right().keepsUnmatched() && !join.left().keepsUnmatched())
            .map(join -> join.right().stepKey())
            .orElse(first);
    return !hop.from().key().equals(sampled);
  }

  /** Whether the step pairs the rows of its main inputs, where a union would add them up. */
  public boolean isJoin(Step step) {
    return analysis.mainInputs(step).size() > 1 && (step.is("MergeJoin") || step.is("JoinRows"));
  }

  private boolean isSource(Step step) {
    return analysis.mainInputs(step).isEmpty() || readsOutsideData(step);
  }

  public static boolean readsOutsideData(Step step) {
    return LINE_READERS.stream().anyMatch(step::is) || OTHER_READERS.stream().anyMatch(step::is);
  }

  /** Whether the step's work grows with the sample. */
  public boolean isOnMainPath(Step step) {
    return uses.get(step) == Use.MAIN;
  }

  /** The most rows that each source may write, by step name. */
  public Map<String, Long> limits(long sample) {
    Map<String, Long> limits = new HashMap<>();
    for (Step source : sources) {
      limits.put(source.name(), Math.max(sample, uses.getOrDefault(source, Use.MAIN).rows));
    }
    return limits;
  }

  /** The sources that had more rows than the run read. */
  public List<Step> cutShort(RunResult run) {
    return sources.stream()
        .filter(source -> run.of(source.name()).cutShort)
        .collect(Collectors.toList());
  }

  /** Whether a larger sample would show more. */
  public boolean canGrow(RunResult run) {
    return cutShort(run).stream().anyMatch(this::isOnMainPath);
  }

  /**
   * The sources that a run cut short, and whose sample may come from all over them. It may not
   * where its rows must meet the first rows of another source that is cut short.
   */
  public List<Step> spreadable(RunResult run) {
    List<Step> cut = cutShort(run);
    if (!cut.stream().allMatch(this::isOnMainPath)) {
      return Collections.emptyList();
    }
    Flow flow = analysis.flow();
    cut.removeIf(
        source ->
            !readsOutsideData(source)
                || !flow.inputs(source).isEmpty()
                || !analysis.hasOneCopy(source)
                || analysis.isTarget(source)
                || Topology.downstream(flow, source).stream()
                    .anyMatch(step -> PAIRING.stream().anyMatch(step::is)));
    return cut;
  }

  /** Asks for what tells the full size of a source that is cut short. */
  public void askForSizes(RunRequest request) {
    for (Step source : sources) {
      String compression = source.xml().text("file/compression");
      boolean standsAlone = analysis.flow().inputs(source).isEmpty();
      if (standsAlone && source.is("TableInput") && !analysis.isTarget(source)) {
        request.countQueries.put(source.name(), countOf(source.xml()));
      }
      if (standsAlone
          && LINE_READERS.stream().anyMatch(source::is)
          && (compression.isEmpty() || compression.equalsIgnoreCase("None"))) {
        request.lineReaders.add(source.name());
      }
      if (!source.xml().flag("never_ending")) {
        request.rowBounds.put(source.name(), source.xml().text("limit"));
      }
    }
  }

  /** The line break ends a comment on the query's last line. */
  private static CountQuery countOf(Element tableInput) {
    String select = tableInput.text("sql").trim().replaceFirst(";$", "");
    return new CountQuery(
        tableInput.text("connection"),
        "SELECT COUNT(*) FROM (" + select + "\n) flowopt_rows",
        tableInput.flag("variables_active"));
  }
}
