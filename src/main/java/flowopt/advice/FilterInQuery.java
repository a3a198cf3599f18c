package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.SqlCondition;
import flowopt.advice.settings.TableQuery;
import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.cost.Load;
import flowopt.profile.cost.Rate;
import flowopt.steps.Join;
import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A filter drops rows that the query need not have fetched. */
final class FilterInQuery implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step source) {
    TableQuery query =
        TableQuery.of(subject.analysis, source).filter(TableQuery::isPlain).orElse(null);
    if (query == null
        || subject.analysis.isTarget(source)
        || !subject.mayWrite(source, Subject.MANY_ROWS)) {
      return emptyList();
    }
    List<Hop> way = onlyWay(subject, source);
    Set<Step> filters = new LinkedHashSet<>();
    Set<String> conditions = new LinkedHashSet<>();
    double passed = 1;
    double work = subject.forecast.work(source);
    double saved = 0;
    for (int i = 0; i < way.size(); i++) {
      Step filter = way.get(i).to();
      List<Hop> before = way.subList(0, i);
      List<Conjunction.Term> terms =
          subject.analysis.conjunctionOf(filter).map(Conjunction::terms).orElse(emptyList());
      SqlCondition sql =
          new SqlCondition(
              subject.analysis.facts(filter),
              query.link.dialect(),
              field -> nameIn(subject, source, query, before, field));
      for (int term = 0; term < terms.size(); term++) {
        Optional<String> condition = sql.of(terms.get(term));
        if (condition.isPresent() && conditions.add(condition.get())) {
          double share = shareOf(subject, filter, term);
          filters.add(filter);
          saved += (1 - share) * work;
          work *= share;
          passed *= share;
        }
      }
      work += subject.forecast.work(filter);
    }
    if (filters.isEmpty()) {
      return emptyList();
    }
    boolean measured = subject.isTimed(source) && filters.stream().allMatch(subject::isTimed);
    String evidence =
        "The query of "
            + source
            + " fetches rows that "
            + Words.list(filters)
            + (filters.size() == 1 ? " drops" : " drop")
            + (measured ? ": about " + Words.percent(1 - passed) + " of them." : ".");
    return singletonList(
        new Advice(
                "filter-in-query",
                Advice.Kind.TIME,
                source.name(),
                evidence,
                "Keep the filter, since SQL compares text in its own way, and add this to the query's WHERE clause:")
            .withSql(String.join(" AND ", conditions))
            .staking(saved, measured));
  }

  /** The hops from the source up to where its rows split, or reach a step that records them. */
  private static List<Hop> onlyWay(Subject subject, Step source) {
    Analysis analysis = subject.analysis;
    List<Hop> way = new ArrayList<>();
    for (List<Hop> next = analysis.liveOutputs(source); next.size() == 1; ) {
      Hop hop = next.get(0);
      Step step = hop.to();
      if (analysis.isInfoHop(hop)
          || analysis.isTarget(step)
          || analysis.handlesErrors(step)
          || analysis.placement().isWatched(step)) {
        break;
      }
      way.add(hop);
      next = analysis.liveOutputs(step);
    }
    return way;
  }

  /**
   * Present if the field is a column of the query, and each step on the way can do without its
   * rows.
   */
  private static Optional<String> nameIn(
      Subject subject, Step source, TableQuery query, List<Hop> way, Column field) {
    if (!field.value().stepKey().equals(source.key())) {
      return Optional.empty();
    }
    for (Hop hop : way) {
      if (!letsThrough(subject.analysis, hop, field)) {
        return Optional.empty();
      }
    }
    return subject
        .analysis
        .facts(source)
        .output()
        .holding(field.value())
        .filter(column -> column.type() == field.type())
        .map(column -> column.key().equals(field.key()) ? field.name() : column.name())
        .filter(name -> !query.hasAlias(name));
  }

  /** Whether the rows that pass the filter are the same if the others never reach this step. */
  private static boolean letsThrough(Analysis analysis, Hop input, Column field) {
    StepFacts step = analysis.facts(input.to());
    Optional<Join> join = step.join();
    if (join.isPresent()) {
      boolean left = join.get().left().stepKey().equals(input.from().key());
      return !(left ? join.get().right() : join.get().left()).keepsUnmatched();
    }
    if (step.keyed().isPresent()) {
      return step.keys().stream().anyMatch(key -> key.value().equals(field.value()))
          && !step.sequenceReason().isPresent()
          && (step.keyed().get() == Rows.Keyed.ANYWHERE
              || analysis.input(input.to()).isClusteredOn(step.keys()));
    }
    return step.isUnderstood()
        && ((step.sorts() && !step.drops())
            || (step.worksRowByRow() && !step.fixedReason().isPresent()));
  }

  private static double shareOf(Subject subject, Step filter, int term) {
    Rate rate = subject.forecast.rate(filter);
    Load all = subject.forecast.input(filter);
    return term >= rate.tests().size() || all.rows() == 0
        ? 1
        : subject.plan.costs().through(rate.with(rate.tests().subList(term, term + 1)), all).rows()
            / all.rows();
  }
}
