package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.Scripts;
import flowopt.ktr.Step;
import java.util.List;

/** A script in compatibility mode copies every field of every row into an object of Kettle 2. */
final class CompatibilityMode implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step step) {
    if (!Scripts.isInCompatibilityMode(step) || !subject.mayGet(step, Subject.MANY_ROWS)) {
      return emptyList();
    }
    String example =
        Scripts.firstUnwrapping(step)
            .map(call -> ", as " + call.substring(0, call.indexOf('.')) + " for " + call)
            .orElse("");
    return singletonList(
        subject.onTime(
            "compatibility-mode",
            step,
            1,
            "The script "
                + step
                + " runs in compatibility mode, which copies every field of "
                + subject.itsRows(step)
                + " and keeps other steps from moving past it.",
            "Clear \"Compatibility mode?\", and use the fields as plain values"
                + example
                + ". A field can then be null."));
  }
}
