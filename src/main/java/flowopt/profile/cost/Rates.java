package flowopt.profile.cost;

import flowopt.accelerator.StepKind;
import flowopt.analysis.Analysis;
import flowopt.analysis.Placement;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Basis;
import flowopt.profile.DatabaseUse;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.steps.StepFacts;
import flowopt.steps.adaptive.AdaptiveFilter;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** Derives the rate of one step, from its settings alone or from its measurements. */
final class Rates {
  /** Wall time beyond this multiple of CPU time is a wait, not a collector or another process. */
  private static final double WAITING = 3;

  private Rates() {}

  static Rate estimated(Analysis analysis, Step step) {
    Optional<Conjunction> filter = analysis.conjunctionOf(step);
    if (filter.isPresent()) {
      return ofFilter(analysis.facts(step), xmlOf(filter.get().terms()));
    }
    List<Element> conditions = step.xml().all("conditions/condition");
    if (step.is(AdaptiveFilter.TYPE) && !Placement.namesTargets(analysis.facts(step))) {
      return adaptive(ofFilter(analysis.facts(step), conditions), conditions);
    }
    StepFacts facts = analysis.facts(step);
    boolean drains = analysis.liveOutputs(step).size() < analysis.flow().outputs(step).size();
    double share =
        drains && !analysis.placement().routes(step)
            ? 1.0 / analysis.flow().outputs(step).size()
            : Textbook.selectivity(facts);
    return of(step, facts, share);
  }

  static List<Element> xmlOf(List<Conjunction.Term> terms) {
    return terms.stream().map(Conjunction.Term::xml).collect(Collectors.toList());
  }

  static Rate of(Step step, StepFacts facts, double share) {
    List<Test> tests =
        share == 1
            ? Collections.emptyList()
            : Collections.singletonList(new Test(step.key(), share, 0));
    double sorted = facts.sorts() ? StepCosts.SORTED_ROWS : 0;
    Rate rate = new Rate(StepCosts.nanosPerRow(step), 1, 0, 0, sorted, tests, false);
    DatabasePrices.typical(step).ifPresent(use -> setDatabase(rate, step, use));
    return rate;
  }

  private static void setDatabase(Rate rate, Step step, DatabaseUse use) {
    double stock = Math.max(1, DatabasePrices.stockNanos(use));
    rate.database = use;
    rate.writingShare = DatabasePrices.writingNanos(use) / stock;
    StepKind.of(step.type())
        .map(kind -> DatabasePrices.acceleratedNanos(kind, use))
        .ifPresent(nanos -> rate.acceleratedShare = Math.max(1, nanos) / stock);
  }

  private static Rate ofFilter(StepFacts filter, List<Element> terms) {
    List<Test> tests = new ArrayList<>();
    for (Element term : terms) {
      String label = filter.step().key() + "#" + (tests.size() + 1);
      double nanos = Textbook.nanos(term) + Textbook.lazyNanos(term, filter.input());
      tests.add(new Test(label, Textbook.selectivity(term), nanos));
    }
    return new Rate(StepCosts.handOverNanos(), 1, 0, 0, 0, tests, false);
  }

  /** The terms get cheaper, and run with those first that drop most rows for their time. */
  static Rate adaptive(Rate fixed, List<Element> terms) {
    List<Test> tests = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Test test = fixed.tests.get(i);
      double share = Textbook.compiledNanos(terms.get(i)) / Textbook.nanos(terms.get(i));
      tests.add(new Test(test.label(), test.selectivity(), test.nanos() * share));
    }
    tests.sort(Comparator.comparingDouble(test -> (test.selectivity() - 1) / test.nanos()));
    return fixed.with(tests);
  }

  static Rate measured(Analysis analysis, Step step, StepProfile profile) {
    Rate rate = priced(analysis, step, profile, testsOf(analysis, step, profile));
    profile.database().ifPresent(use -> setDatabase(rate, step, use));
    rate.certainty = certainty(profile);
    return rate;
  }

  /** Where every row was counted and too few were timed, their time is in the set-up. */
  private static Certainty certainty(StepProfile profile) {
    StepRows rows = profile.rows();
    boolean allSeen =
        rows.basis() == Basis.EXACT
            && (profile.times().fixedNanos() > 0 || rows.in() + rows.written() == 0);
    if (profile.times().sampleRows() == 0 && !allSeen) {
      return Certainty.UNKNOWN;
    }
    return profile.isPriced() ? Certainty.PRICED : Certainty.MEASURED;
  }

  private static List<Test> testsOf(Analysis analysis, Step step, StepProfile profile) {
    Rate guess = estimated(analysis, step);
    OptionalDouble share = share(analysis, step, profile);
    List<Test> tests = guess.tests;
    if (share.isPresent() && (!tests.isEmpty() || share.getAsDouble() != 1)) {
      tests =
          withShare(
              tests.isEmpty() ? Collections.singletonList(new Test(step.key(), 1, 0)) : tests,
              share.getAsDouble());
    }
    return tests;
  }

  private static Rate priced(Analysis analysis, Step step, StepProfile profile, List<Test> tests) {
    Rate guess = estimated(analysis, step);
    StepFacts facts = analysis.facts(step);
    StepTimes times = profile.times();
    if (times.sampleRows() == 0) {
      return new Rate(guess.nanos, 1, times.fixedNanos(), 0, guess.sortedRows, tests, true);
    }
    double cpu = times.cpuNanosPerRow();
    boolean usesTables = !facts.tablesRead().isEmpty() || !facts.tablesWritten().isEmpty();
    boolean waits = usesTables || times.wallNanosPerRow() > WAITING * cpu;
    double busy = waits ? Math.max(cpu, times.wallNanosPerRow()) : cpu;

    // The measured time is shared among hand-over and terms as the estimate would share it.
    double reach = 1;
    double guessed = guess.nanos;
    for (Test test : tests) {
      guessed += reach * test.nanos();
      reach *= test.selectivity();
    }
    double scale = busy / guessed;
    List<Test> priced = new ArrayList<>();
    tests.forEach(test -> priced.add(test.scaled(scale)));
    return new Rate(
        guess.nanos * scale,
        busy > 0 ? cpu / busy : 1,
        times.fixedNanos(),
        times.noise(),
        facts.sorts() ? times.sampleRows() : 0,
        priced,
        true);
  }

  /** Rows on the working outputs per row read. */
  private static OptionalDouble share(Analysis analysis, Step step, StepProfile profile) {
    double in = profile.rows().in();
    StepFacts facts = analysis.facts(step);
    if (in <= 0 || analysis.flow().outputs(step).isEmpty()) {
      return OptionalDouble.empty();
    }
    if (Placement.namesTargets(facts)) {
      double out = 0;
      for (Hop hop : analysis.liveOutputs(step)) {
        out += profile.rows().onHop(step, hop.to()).orElse(0);
      }
      return OptionalDouble.of(out / in);
    }
    boolean oneToOne =
        facts.isUnderstood()
            && !facts.drops()
            && !facts.multiplies()
            && !facts.fixedReason().isPresent()
            && !analysis.handlesErrors(step);
    return OptionalDouble.of(oneToOne ? 1 : profile.rows().written() / in);
  }

  /** Bends the guesses for the terms so that together they pass the measured share. */
  static List<Test> withShare(List<Test> tests, double share) {
    double logGuess = tests.stream().mapToDouble(test -> Math.log(test.selectivity())).sum();
    boolean usable = logGuess < 0 && !Double.isInfinite(logGuess);
    List<Test> bent = new ArrayList<>();
    for (Test test : tests) {
      double weight = usable ? Math.log(test.selectivity()) / logGuess : 1.0 / tests.size();
      bent.add(new Test(test.label(), Math.pow(share, weight), test.nanos()));
    }
    return bent;
  }
}
