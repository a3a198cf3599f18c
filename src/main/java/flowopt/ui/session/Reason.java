package flowopt.ui.session;

import flowopt.optimizer.Explanation;
import flowopt.report.Audience;
import flowopt.ui.Messages;
import java.util.ArrayList;
import java.util.List;

/** One derived constraint: what a step must or cannot do, and why. */
public final class Reason {
  public final String step;
  public final String rule;
  public final String why;

  private Reason(String step, String rule, String why) {
    this.step = step;
    this.rule = rule;
    this.why = Audience.SPOON.reword(why);
  }

  public static List<Reason> list(Explanation explanation) {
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
