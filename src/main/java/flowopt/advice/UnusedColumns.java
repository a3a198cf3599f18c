package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.TableQuery;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.List;
import java.util.stream.Collectors;

/** A query fetches columns that no step uses. Only a profile tells which columns it has. */
final class UnusedColumns implements Rule {
  /** A key or two that ride along are not worth an edit. */
  private static final double NOTABLE_SHARE = 0.25;

  @Override
  public List<Advice> at(Subject subject, Step source) {
    StepFacts facts = subject.analysis.facts(source);
    List<Hop> outputs = subject.flow.outputs(source);
    if (!TableQuery.of(subject.analysis, source).filter(TableQuery::isPlain).isPresent()
        || facts.output().isOpen()
        || !subject.mayWrite(source, Subject.MANY_ROWS)) {
      return emptyList();
    }
    List<Column> all = facts.output().columns();
    List<String> used =
        all.stream()
            .filter(column -> outputs.stream().anyMatch(hop -> isNeeded(subject, hop, column)))
            .map(Column::name)
            .collect(Collectors.toList());
    double unused = 1 - (double) used.size() / all.size();
    if (used.isEmpty() || unused < NOTABLE_SHARE) {
      return emptyList();
    }
    return singletonList(
        subject
            .onTime(
                "unused-columns",
                source,
                unused,
                "The query of "
                    + source
                    + " fetches "
                    + all.size()
                    + " columns, and the flow uses "
                    + used.size()
                    + ".",
                "Select only these:")
            .withSql(String.join(", ", used)));
  }

  /** Of its lookup rows, a Stream lookup uses only the keys and values that it names. */
  private static boolean isNeeded(Subject subject, Hop hop, Column column) {
    StepFacts next = subject.analysis.facts(hop.to());
    if (subject.analysis.isInfoHop(hop) && next.lookup().isPresent() && next.isUnderstood()) {
      return next.allParts().stream()
          .flatMap(part -> part.uses().stream())
          .anyMatch(use -> use.column().value().equals(column.value()));
    }
    return subject.analysis.demand().needs(hop, column);
  }
}
