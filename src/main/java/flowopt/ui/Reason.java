package flowopt.ui;

import flowopt.optimizer.Explanation;
import flowopt.report.Audience;
import java.util.ArrayList;
import java.util.List;

/** One derived constraint: what a step must or cannot do, and why. */
final class Reason {
  final String step;
  final String rule;
  final String why;

  private Reason(String step, String rule, String why) {
    this.step = step;
    this.rule = rule;
    this.why = Audience.SPOON.reword(why);
  }

  static List<Reason> list(Explanation explanation) {
    List<Reason> all = new ArrayList<>();
    for (Explanation.Constraint pair : explanation.constraints()) {
      String rule = Messages.get("mark.before", pair.second);
      all.add(new Reason(pair.first.name(), rule, pair.hold.reason()));
    }
    explanation
        .refusals()
        .forEach(
            refusal -> {
              String rule = Messages.get("reason.cannot", refusal.wish());
              all.add(new Reason(refusal.step(), rule, refusal.hold().reason()));
            });
    String stays = Messages.get("reason.stays");
    explanation
        .fixedSteps()
        .forEach((step, hold) -> all.add(new Reason(step.name(), stays, hold.reason())));
    return all;
  }
}
