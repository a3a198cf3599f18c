package flowopt.report.job;

import flowopt.accelerator.Forecast;
import flowopt.advice.Advice;
import flowopt.job.FlowPlan;
import flowopt.job.JobTree;
import flowopt.job.copy.TreeCopy;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Outcome;
import flowopt.profile.check.Verdict;
import flowopt.report.AdviceText;
import flowopt.report.Figures;
import flowopt.report.Headline;
import flowopt.report.Lines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code explain} and {@code optimize} say of a job's transformations. */
public final class PlanText {
  /** What SQL is indented by. It is never wrapped, so that it can be copied. */
  private static final String SQL = "    ";

  private final JobTree tree;
  private final List<FlowPlan> plans;
  private final @Nullable TreeCopy copy;
  private final Map<FlowPlan, Explanation> explanations = new HashMap<>();

  /** The copy is the one that was written, if any. */
  public PlanText(JobTree tree, List<FlowPlan> plans, @Nullable TreeCopy copy) {
    this.tree = tree;
    this.plans = plans;
    this.copy = copy;
    for (FlowPlan plan : plans) {
      plan.outcome().ifPresent(outcome -> explanations.put(plan, Explanation.brief(outcome)));
    }
  }

  /** What can gain, what stands in the way, and which variables are missing. */
  List<String> headline() {
    long faster = count(Outcome::changesFlow);
    long accelerated =
        explanations.values().stream()
            .map(Explanation::outcome)
            .filter(outcome -> copy == null || outcome.isAccelerated())
            .flatMap(outcome -> outcome.databaseSteps().stream())
            .filter(Forecast::isAccelerated)
            .count();
    String steps =
        "the accelerator can take " + Figures.count((double) accelerated, "database step");
    String planned =
        faster
            + " of "
            + Figures.count(plans.size(), "transformation")
            + (faster == 1 ? " has" : " have")
            + " a faster plan";
    String gain =
        Figures.sentence(
            accelerated == 0
                ? planned
                : faster == 0
                    ? steps + " in " + Figures.count(plans.size(), "transformation")
                    : planned + ", and " + steps);
    Set<String> missing = tree.missingVariables().keySet();
    return Arrays.asList(
        gain,
        coverage(),
        missing.isEmpty()
            ? "No variable is missing."
            : "Missing variables: " + Figures.names(missing) + "; give them with --param.");
  }

  private String coverage() {
    List<String> parts = new ArrayList<>();
    long stuck = plans.stream().filter(plan -> plan.obstacle().isPresent()).count();
    long unread = tree.root().all().stream().filter(call -> call.problem().isPresent()).count();
    long checked =
        count(
            outcome ->
                outcome.changesFlow()
                    && outcome
                        .verdict()
                        .filter(found -> found.outcome() == Verdict.Outcome.SAME)
                        .isPresent());
    long faster = count(Outcome::changesFlow);
    long hanging =
        explanations.values().stream().filter(known -> !known.hangRisks().isEmpty()).count();
    if (hanging > 0) {
      parts.add(Figures.count((double) hanging, "transformation") + " can hang");
    }
    if (faster > 0) {
      parts.add(checked + " of " + Figures.count((double) faster, "plan") + " checked by a run");
    }
    if (stuck > 0) {
      parts.add(Figures.count((double) stuck, "transformation") + " not planned");
    }
    if (unread > 0) {
      parts.add(Figures.count((double) unread, "call") + " not followed");
    }
    return parts.isEmpty()
        ? "Every call was followed, and no step needs to change."
        : String.join("; ", parts) + ".";
  }

  private long count(Predicate<Outcome> test) {
    return explanations.values().stream().map(Explanation::outcome).filter(test).count();
  }

  /** By heading, the sentences about each transformation and then about the whole. */
  Map<String, List<String>> sections() {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    plans.forEach(plan -> sections.put(plan.toString(), about(plan)));
    sections.put("Database steps that run as stock", stockSteps());
    sections.put("Not known", copy == null ? TreeText.gaps(tree) : TreeText.missing(tree));
    if (copy != null) {
      sections.put("The copy", about(copy));
    }
    sections.values().removeIf(List::isEmpty);
    return sections;
  }

  private List<String> about(FlowPlan plan) {
    List<String> lines = new ArrayList<>();
    plan.obstacle().ifPresent(why -> lines.add("Its steps stay: " + why + "."));
    if (plan.obstacle().isPresent() && !plan.unknownVariables().isEmpty()) {
      lines.add(
          "It has no value for "
              + Figures.names(plan.unknownVariables())
              + "; give one with --param.");
    }
    Explanation explanation = explanations.get(plan);
    if (explanation == null) {
      return lines;
    }
    Outcome outcome = explanation.outcome();
    if (outcome.changesFlow()) {
      lines.addAll(Headline.lines(outcome));
      outcome
          .moves()
          .forEach(move -> move.changes().forEach(change -> lines.add(change.inBrief() + ".")));
      outcome.assumptions().forEach(assumption -> lines.add("Assumed: " + assumption + "."));
    } else if (outcome.isAccelerated()) {
      String gain = Headline.gain(outcome);
      // A figure for a flow that has not changed was never timed.
      if (Character.isDigit(gain.charAt(0))) {
        lines.add("Predicted " + gain);
      } else if (outcome.databaseSteps().isEmpty() || isAnyAccelerated(outcome)) {
        lines.add(gain);
      }
    }
    List<String> taken = new ArrayList<>();
    outcome.databaseSteps().stream()
        .filter(Forecast::isAccelerated)
        .forEach(step -> taken.add(String.valueOf(step.step())));
    if (!taken.isEmpty() && copy == null) {
      lines.add("The accelerator can take " + Figures.names(taken) + ".");
    }
    if (!plan.wanted.isEmpty()) {
      lines.add(
          "It gains more if "
              + Figures.names(plan.wanted)
              + " never changes; say so with --param.");
    }
    List<Advice> all = new ArrayList<>(explanation.hangRisks());
    all.addAll(explanation.advice());
    for (Advice advice : all) {
      lines.add(AdviceText.evidence(advice) + " " + advice.remedy);
      advice.sql().ifPresent(sql -> lines.add(SQL + sql));
    }
    return lines;
  }

  private static boolean isAnyAccelerated(Outcome outcome) {
    return outcome.databaseSteps().stream().anyMatch(Forecast::isAccelerated);
  }

  /** One reason often holds for a whole job. */
  private List<String> stockSteps() {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    for (FlowPlan plan : plans) {
      for (Forecast step :
          plan.outcome().map(Outcome::databaseSteps).orElse(Collections.emptyList())) {
        step.obstacle()
            .ifPresent(
                why ->
                    byReason
                        .computeIfAbsent(why, any -> new ArrayList<>())
                        .add(String.valueOf(step.step())));
      }
    }
    List<String> lines = new ArrayList<>();
    byReason.forEach(
        (why, steps) -> lines.add("Since " + why + ": " + String.join(", ", steps) + "."));
    return lines;
  }

  private List<String> about(TreeCopy written) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "It uses the data and scripts in the original's folder, and writes where that would.");
    if (count(Outcome::isAccelerated) > 0) {
      lines.add("The accelerator works in it on a PDI that has had 'flowopt install'.");
    }
    if (!written.bypassedVariables().isEmpty()) {
      lines.add(
          "It runs its own files, whatever "
              + Figures.names(written.bypassedVariables())
              + " says later.");
    }
    written
        .left()
        .forEach((call, why) -> lines.add("Left to run the original: " + call + " " + why + "."));
    return lines;
  }

  /** For a terminal. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(Lines.wrapped(headline()));
    if (copy == null) {
      lines.add("");
      lines.addAll(TreeText.table(tree));
    }
    List<String> rest = new ArrayList<>();
    sections().forEach((heading, items) -> TreeText.section(rest, heading, items));
    for (String line : rest) {
      List<String> one = Collections.singletonList(line);
      lines.addAll(line.startsWith(SQL) ? one : Lines.wrapped(one));
    }
    return lines;
  }
}
