package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.steps.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What terms on a captured group say about the whole text. */
final class CaptureGuard implements TextGuard {
  private final Task regex;
  private final Column text;
  private final String field;
  private final Optional<GroupPlace> place;
  private final Optional<Hold> mayNotMatch;
  private final List<String> tests = new ArrayList<>();
  private boolean waits;

  /** The field is the filter's name for the group with this number. */
  CaptureGuard(Analysis analysis, Task regex, Column text, String field, int group) {
    this.regex = regex;
    this.text = text;
    this.field = field;
    // Trimming moves the group, and cutting may shorten it.
    place =
        GroupPlace.of(regex.step().xml(), group, text.name())
            .filter(found -> RawText.isWhatIsRead(analysis, regex.step(), text));
    mayNotMatch =
        Tuning.unless(
            analysis,
            regex.step(),
            Fact.ALWAYS_MATCHES,
            "text that " + regex + " does not match gives a null, which passes");
  }

  @Override
  public Task maker() {
    return regex;
  }

  @Override
  public Column text() {
    return text;
  }

  @Override
  public Cover add(Element element) {
    ConstantTerm term = ConstantTerm.of(element, field).orElse(null);
    String constant = term == null ? null : term.plainText().orElse(null);
    if (term == null || constant == null) {
      return Cover.NONE;
    }
    String present = text.name() + " != null && ";
    Optional<String> starts =
        place
            .filter(known -> term.function.equals("STARTS WITH"))
            .flatMap(known -> known.startsWith(constant));
    if (starts.isPresent() && !mayNotMatch.isPresent()) {
      tests.add((term.negated ? "!(" : "(") + present + starts.get() + ")");
      return Cover.WHOLE;
    }
    if (term.wantsEqual()
        || (!term.negated && term.function.matches("CONTAINS|(STARTS|ENDS) WITH"))) {
      tests.add(
          "(" + present + starts.orElse(text.name() + ".contains(\"" + constant + "\")") + ")");
      return Cover.PART;
    }
    waits |= starts.isPresent();
    return Cover.NONE;
  }

  @Override
  public String code() {
    return String.join("\n&& ", tests);
  }

  @Override
  public String drops() {
    return "text with a part";
  }

  @Override
  public Optional<Hold> hold() {
    return mayNotMatch.filter(hold -> waits);
  }
}
