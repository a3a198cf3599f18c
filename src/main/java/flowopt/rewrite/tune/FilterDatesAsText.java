package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Task;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import java.util.List;
import java.util.Optional;

/** Tests a date's text ahead of the step that parses it. The filter stays, for odd spellings. */
final class FilterDatesAsText extends FilterAsText {
  @Override
  public String label() {
    return "dates tested as text before they are parsed";
  }

  @Override
  Optional<TextGuard> testFor(Analysis analysis, List<Task> earlier, Column column) {
    return ParsedDate.of(earlier, column.value())
        .filter(parsed -> column.type() == FieldType.DATE)
        .filter(parsed -> !RawText.mayBeCut(analysis, parsed.parser.step(), parsed.text))
        .map(parsed -> new DayRange(parsed, column.name()));
  }
}
