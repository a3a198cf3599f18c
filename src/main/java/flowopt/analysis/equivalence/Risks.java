package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a flow works out, and on which rows. Since the original succeeds, whatever it worked out did
 * not fail on those rows, and may be worked out again on any of them.
 */
final class Risks {
  /** One operation, at one place. */
  private static final class Exposure {
    final Term term;
    final Selection rows;
    final StepFacts step;

    Exposure(Term term, Selection rows, StepFacts step) {
      this.term = term;
      this.rows = rows;
      this.step = step;
    }
  }

  /** An operation that can fail, in each form that it has: in a branch, and behind its union. */
  private static final class Risk {
    final List<Exposure> forms = new ArrayList<>();
    final String reason;

    Risk(String reason) {
      this.reason = reason;
    }
  }

  private final Map<String, List<Exposure>> survived = new HashMap<>();
  private final List<Risk> risks = new ArrayList<>();
  private final Map<String, Step> vouchedFor = new HashMap<>();
  private final Analysis analysis;

  Risks(Analysis analysis) {
    this.analysis = analysis;
  }

  void add(Term term, Selection rows, StepFacts step, Optional<String> reason) {
    if (analysis.handlesErrors(step.step())) {
      // It may have failed on any row. As an anchor, it goes on to get the same ones.
      return;
    }
    Exposure exposure = new Exposure(term, rows, step);
    survived.computeIfAbsent(term.id, id -> new ArrayList<>(1)).add(exposure);
    if (reason.isPresent() && step.neverFails()) {
      vouchedFor.put(term.operation, step.step());
    } else if (reason.isPresent()) {
      Risk risk = new Risk(reason.get());
      risk.forms.add(exposure);
      risks.add(risk);
    }
  }

  /** Each row that a branch has before its postponed tests is a row of the union too. */
  void lift(Selection branch, Selection union, Function<Term, Optional<Term>> lifted) {
    for (Risk risk : risks) {
      Exposure last = risk.forms.get(risk.forms.size() - 1);
      if (last.rows.isWithin(branch)) {
        List<Term> passed = new ArrayList<>();
        last.rows.tests().forEach(test -> lifted.apply(test).ifPresent(passed::add));
        lifted
            .apply(last.term)
            .ifPresent(
                term -> risk.forms.add(new Exposure(term, union.passing(passed), last.step)));
      }
    }
  }

  /** Why this flow could fail where the earlier one does not. */
  Optional<Objection> beyond(Risks earlier) {
    for (Map.Entry<String, Step> vouched : vouchedFor.entrySet()) {
      if (!earlier.vouchedFor.containsKey(vouched.getKey())) {
        return Objection.because(
            "what you asserted of " + vouched.getValue() + " would come to cover other work");
      }
    }
    return risks.stream()
        .filter(risk -> risk.forms.stream().noneMatch(earlier::covers))
        .findFirst()
        .flatMap(earlier::explain);
  }

  private boolean covers(Exposure exposure) {
    return survivalsOf(exposure).stream()
        .anyMatch(old -> old.step.neverFails() || exposure.rows.isWithin(old.rows));
  }

  private List<Exposure> survivalsOf(Exposure exposure) {
    return survived.getOrDefault(exposure.term.id, Collections.emptyList());
  }

  private Optional<Objection> explain(Risk risk) {
    Exposure now = risk.forms.get(0);
    for (List<Exposure> olds : survived.values()) {
      for (Exposure old : olds) {
        if (old.term.operation.equals(now.term.operation)
            && !old.rows.id().equals(now.rows.id())
            && (old.term.id.equals(now.term.id)
                || old.step.step().key().equals(now.step.step().key()))) {
          String rows =
              now.rows
                  .lacks(old.rows)
                  .filter(test -> old.term.id.equals(now.term.id))
                  .map(test -> "rows that " + test.owner + " drops")
                  .orElse("rows that do not reach it now");
          return Objection.unless(
              old.step.step(),
              AssertedFact.NEVER_FAILS,
              old.step.step() + " could fail on " + rows + ": " + risk.reason);
        }
      }
    }
    return Objection.because(now.step.step() + " could fail: " + risk.reason);
  }
}
