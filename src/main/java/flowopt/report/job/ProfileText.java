package flowopt.report.job;

import flowopt.job.EntryTime;
import flowopt.job.EntryTime.StepTime;
import flowopt.job.JobProfile;
import flowopt.ktr.Names;
import flowopt.profile.night.Part;
import flowopt.report.AdviceText;
import flowopt.report.Figures;
import flowopt.report.Lines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** A job's profile in sentences and cells. The terminal, the page and Spoon all show these. */
public final class ProfileText {
  public static final List<String> COLUMNS =
      Collections.unmodifiableList(
          Arrays.asList("Entry", "Calls", "Time", "Share", "Usual", "Busiest step"));

  public static final String GROWN = "Grown since earlier runs";

  private static final int NAMED = 3;

  private final JobProfile profile;

  public ProfileText(JobProfile profile) {
    this.profile = profile;
  }

  /** How long the job took, and which entries and which steps took that time. */
  public List<String> headline() {
    List<String> entries = new ArrayList<>();
    for (EntryTime entry : profile.longest()) {
      long millis = entry.part.millis;
      entries.add(entry + " " + Times.of(millis) + " (" + Times.share(profile.share(millis)) + ")");
    }
    List<String> steps = new ArrayList<>();
    for (StepTime step : profile.busiest()) {
      steps.add(Names.quote(step.name) + " in " + step.entry + " " + Times.of(step.millis));
    }
    boolean logged = profile.log.isPresent();
    String noSteps =
        logged
            ? "A log has no busy times of steps; a run with FLOWOPT_MODE=record does."
            : "No step was busy for 2% of that time.";
    return Arrays.asList(
        total(),
        entries.isEmpty() ? "No entry took 2% of that time." : few("Longest: ", entries),
        steps.isEmpty() ? noSteps : few(logged ? "Busy for at least: " : "Busiest steps: ", steps));
  }

  private String total() {
    String verb =
        profile.night.unfinished
            ? " had not ended after "
            : profile.job.part.failed ? " failed after " : " took ";
    OptionalLong usual = profile.job.usualMillis();
    return Names.quote(profile.tree.name())
        + verb
        + Times.of(profile.job.part.millis)
        + ", from "
        + Times.start(profile.night)
        + (usual.isPresent() ? "; it usually takes " + Times.of(usual.getAsLong()) : "")
        + ".";
  }

  /** As many as fit a line, and at least one. */
  private static String few(String label, List<String> items) {
    String line = label + items.get(0);
    for (String item : items.subList(1, Math.min(NAMED, items.size()))) {
      if ((line + ", " + item + ".").length() > Lines.WIDTH) {
        break;
      }
      line += ", " + item;
    }
    return line + ".";
  }

  /** One for each of the {@link #COLUMNS}. */
  public List<String> cells(EntryTime entry) {
    Part part = entry.part;
    OptionalLong usual = entry.usualMillis();
    boolean isNew = entry.ran() && !profile.earlier.isEmpty();
    String before = usual.isPresent() ? Times.of(usual.getAsLong()) : isNew ? "new" : "";
    if (!entry.ran()) {
      return Arrays.asList(part.name, "0", "not run", "", before, "");
    }
    return Arrays.asList(
        part.name + (part.failed ? " (failed)" : ""),
        String.format(Locale.ROOT, "%,d", part.calls),
        Times.of(part.millis),
        Times.share(profile.share(part.millis)),
        before,
        entry.steps().stream()
            .filter(step -> step.millis > 0)
            .findFirst()
            .map(step -> step.name + ", " + Times.of(step.millis))
            .orElse(""));
  }

  /** A sentence for each entry that has grown. */
  public List<String> growth() {
    return profile.grown().stream().map(this::growth).collect(Collectors.toList());
  }

  String growth(EntryTime entry) {
    String time = Times.of(entry.part.millis);
    if (!entry.usualMillis().isPresent()) {
      return entry + " is new, and took " + time + ".";
    }
    String sentence =
        entry + " took " + time + ", not " + Times.of(entry.usualMillis().getAsLong());
    long calls = entry.usual(past -> past.calls).orElse(0);
    if (calls != entry.part.calls) {
      sentence +=
          String.format(
              Locale.ROOT,
              ", in %s, not %,d",
              Figures.count((double) entry.part.calls, "call"),
              calls);
    }
    return sentence
        + entry.steps().stream()
            // A log has only the least that a step took.
            .filter(step -> !profile.log.isPresent())
            .max(Comparator.comparingLong(StepTime::growthMillis))
            .filter(step -> step.growthMillis() * 2 > entry.growthMillis())
            .map(
                step -> "; " + Names.quote(step.name) + " grew by " + Times.of(step.growthMillis()))
            .orElse("")
        + ".";
  }

  /** What the figures rest on, and what else the reader should know of them. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.addAll(JobAdvice.hangs(profile.tree));
    JobAdvice.starts(profile).forEach(advice -> notes.add(AdviceText.line(advice)));
    for (EntryTime entry : profile.job.all()) {
      if (entry.part.hasNoEnd) {
        notes.add("The log has no end for " + entry + ", so it counts until its job's end.");
      }
    }
    notes.addAll(TreeText.gaps(profile.tree));
    int earlier = profile.earlier.size();
    notes.add(
        profile
                .log
                .map(log -> "From " + log.getFileName() + ", as exact as its time stamps.")
                .orElse("From the last recorded run.")
            + (earlier == 0
                ? ""
                : " Usual is the median of " + Figures.count(earlier, "earlier run") + "."));
    return notes;
  }

  /** For a terminal. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(Lines.wrapped(headline()));
    lines.add("");
    List<List<String>> rows = new ArrayList<>(Collections.singletonList(COLUMNS));
    for (EntryTime entry : profile.job.all()) {
      if (entry.depth > 0) {
        List<String> cells = new ArrayList<>(cells(entry));
        cells.set(0, Columns.indent(entry.depth - 1) + cells.get(0));
        rows.add(cells);
      }
    }
    lines.addAll(Columns.of(rows, "lrrrrl"));
    List<String> rest = new ArrayList<>();
    TreeText.section(rest, GROWN, growth());
    rest.add("");
    rest.addAll(notes());
    lines.addAll(Lines.wrapped(rest));
    return lines;
  }
}
