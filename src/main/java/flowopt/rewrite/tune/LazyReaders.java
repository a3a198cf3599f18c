package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Read;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import flowopt.steps.adaptive.AdaptiveFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which steps give the same for a lazy field as for its value. A hash set takes its bytes, and to
 * any step that looks for null before it converts, an empty lazy field is not null.
 */
final class LazyReaders {
  private static final List<String> CONVERTING =
      Arrays.asList(
          ("DBLookup Janino JavaFilter NumberRange RegexEval ReplaceString"
                  + " ScriptValueMod SelectValues SortRows StreamLookup StringCut StringOperations"
                  + " SwitchCase Unique ValueMapper")
              .split(" "));

  /** These fail on an empty lazy number or date, where they give null for a converted one. */
  private static final String FAIL_ON_EMPTY =
      "(?i)SUBTRACT|MULTIPLY|DIVIDE|PERCENT_\\d|(YEAR|QUARTER|MONTH)_OF_DATE|DAY_OF_\\w+|HOUR_OF_DAY"
          + "|MINUTE_OF_HOUR|SECOND_OF_MINUTE";

  private LazyReaders() {}

  /**
   * Whether the step, as it stands among lazy fields, gives what it would among converted ones. If
   * the lazy flow is the original, it may instead fail.
   */
  static boolean agree(Analysis lazy, Step step, boolean mayFail) {
    StepFacts facts = lazy.facts(step);
    if (facts.reads().stream().noneMatch(read -> read.column().shape().has(Shape.Trait.LAZY))) {
      return true;
    }
    if (step.is("FilterRows") || step.is(AdaptiveFilter.TYPE)) {
      return Stream.of("compare/condition", "conditions/condition")
          .flatMap(path -> step.xml().all(path).stream())
          .allMatch(condition -> comparesAlike(lazy, step, condition));
    }
    if (step.is("Calculator")) {
      return step.xml().all("calculation").stream()
          .allMatch(line -> calculatesAlike(facts, line, mayFail));
    }
    if (step.is("GroupBy") || step.is("MemoryGroupBy")) {
      return step.xml().all("fields/field").stream()
          .allMatch(
              aggregate ->
                  !lazy(facts, aggregate.text("subject")).isPresent()
                      || aggregate.text("type").matches("(?i)SUM|COUNT_ALL|COUNT_ANY"));
    }
    return CONVERTING.stream().anyMatch(step::is);
  }

  private static boolean comparesAlike(Analysis lazy, Step filter, Element condition) {
    List<Element> parts = condition.all("conditions/condition");
    return parts.isEmpty()
        ? lazy(lazy.facts(filter), condition.text("leftvalue"))
            .map(left -> LazyComparison.isExact(lazy, filter, left, condition))
            .orElse(true)
        : parts.stream().allMatch(part -> comparesAlike(lazy, filter, part));
  }

  private static boolean calculatesAlike(StepFacts facts, Element line, boolean mayFail) {
    boolean fails = mayFail && line.text("calc_type").matches(FAIL_ON_EMPTY);
    return Stream.of("field_a", "field_b", "field_c")
        .map(tag -> lazy(facts, line.text(tag)))
        .allMatch(
            operand -> !operand.isPresent() || (fails && operand.get().type() != FieldType.STRING));
  }

  /** A name in a variable may be that of any field. */
  private static Optional<Column> lazy(StepFacts facts, String name) {
    return facts.reads().stream()
        .map(Read::column)
        .filter(column -> column.shape().has(Shape.Trait.LAZY))
        .filter(
            column ->
                column.name().equalsIgnoreCase(name) || name.contains("${") || name.contains("%%"))
        .findFirst();
  }
}
