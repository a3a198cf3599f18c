package flowopt.analysis.equivalence;

import flowopt.steps.DayRole;
import flowopt.steps.Days;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A test of a date's text adds nothing to the tests of that date, if it passes all their days. */
final class DayTests {
  private DayTests() {}

  static List<Term> essential(Collection<Term> tests) {
    List<Term> essential = new ArrayList<>(tests);
    essential.removeIf(test -> test.isGuard && follows(test, tests));
    return essential;
  }

  private static boolean follows(Term guard, Collection<Term> tests) {
    DayRole role = guard.dayRole.get().get();
    Days passed = Days.ALL;
    for (Term test : tests) {
      Optional<DayRole> comparison = roleOf(test, DayRole.Kind.COMPARES);
      if (comparison.isPresent()
          && isParsedFrom(subjectOf(test), subjectOf(guard), role.spelling())) {
        passed = passed.and(comparison.get().days(true));
      }
    }
    return role.days(true).covers(passed);
  }

  private static boolean isParsedFrom(Term date, Term text, String spelling) {
    if (roleOf(date, DayRole.Kind.KEEPS).isPresent()) {
      return isParsedFrom(subjectOf(date), text, spelling);
    }
    return roleOf(date, DayRole.Kind.PARSES)
            .filter(role -> role.spelling().equals(spelling))
            .isPresent()
        && subjectOf(date).id.equals(text.id);
  }

  private static Optional<DayRole> roleOf(Term term, DayRole.Kind kind) {
    return term.dayRole.get().filter(role -> role.kind() == kind && !term.operands.isEmpty());
  }

  private static Term subjectOf(Term term) {
    return term.operands.get(0).cell.term;
  }
}
