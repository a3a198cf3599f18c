package flowopt.rewrite.tune;

import flowopt.analysis.Task;
import flowopt.ktr.Step;
import flowopt.steps.DayRole;
import flowopt.steps.Part;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.List;
import java.util.Optional;

/** Where a Date column was parsed from text that starts with its year, month and day. */
final class ParsedDate {
  final Step parser;

  /** As that step gets it. */
  final Column text;

  final String spelling;

  private ParsedDate(Step parser, Column text, String spelling) {
    this.parser = parser;
    this.text = text;
    this.spelling = spelling;
  }

  /** Empty unless one of the tasks parsed the value, or the date that it has its day from. */
  static Optional<ParsedDate> of(List<Task> tasks, Value date) {
    for (Task task : tasks) {
      for (Part part : task.facts().parts()) {
        Optional<DayRole> role = part.writes().contains(date) ? part.dayRole() : Optional.empty();
        if (role.isPresent()) {
          Value source = part.uses().get(0).column().value();
          return role.get().kind() == DayRole.Kind.KEEPS
              ? of(tasks, source)
              : task.facts()
                  .input()
                  .holding(source)
                  .map(text -> new ParsedDate(task.step(), text, role.get().spelling()));
        }
      }
    }
    return Optional.empty();
  }
}
