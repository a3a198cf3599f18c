package flowopt.report.job;

import static java.util.Collections.emptyList;

import flowopt.BadInputException;
import flowopt.advice.Advice;
import flowopt.advice.StartedForEachRow;
import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.job.Call;
import flowopt.job.EntryTime;
import flowopt.job.JobProfile;
import flowopt.job.JobTree;
import flowopt.ktr.Flow;
import flowopt.optimizer.Optimization;
import flowopt.report.AdviceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The advice that goes with a job's profile. That on single steps comes with their plans. */
final class JobAdvice {
  private JobAdvice() {}

  /** The ways in which its transformations can hang, each after its file's name. */
  static List<String> hangs(JobTree tree) {
    List<String> lines = new ArrayList<>();
    tree.transformations()
        .forEach(
            (file, calls) ->
                hangs(tree, calls.get(0))
                    .forEach(
                        hang -> lines.add(tree.relative(file) + ": " + AdviceText.line(hang))));
    return lines;
  }

  private static List<Advice> hangs(JobTree tree, Call call) {
    Flow flow = call.flow().get();
    try {
      return Optimization.of(Analysis.of(flow, Knowledge.of(flow, tree.values(call))))
          .advisor()
          .hangs();
    } catch (BadInputException e) {
      // Such as a loop of hops, which "explain" names.
      return emptyList();
    }
  }

  /** On the entries and executors that ran for each row, the longest first. */
  static List<Advice> starts(JobProfile profile) {
    Set<String> perRow =
        profile.tree.root().all().stream()
            .filter(Call::runsForEachRow)
            .map(call -> call.name)
            .collect(Collectors.toSet());
    List<Advice> advice = new ArrayList<>();
    for (EntryTime entry : profile.job.all()) {
      if (entry.depth > 0 && perRow.contains(entry.part.name)) {
        StartedForEachRow.inRun(
                entry.part.name, entry.kind().isEntry(), entry.part.calls, 1e6 * entry.part.millis)
            .ifPresent(advice::add);
      }
    }
    advice.sort(Advice.BY_STAKE);
    return advice;
  }
}
