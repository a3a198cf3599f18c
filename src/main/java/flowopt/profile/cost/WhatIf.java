package flowopt.profile.cost;

import flowopt.BadInputException;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;

/** A cost or a selectivity that the user supposes for a step. It never makes a move safe. */
public final class WhatIf {
  /** Keeps the products of a long flow finite. */
  private static final double MAX_VALUE = 1e12;

  private final String step;
  private final OptionalDouble nanosPerRow;
  private final OptionalDouble selectivity;

  /** An empty figure stays as it was measured or estimated. */
  public WhatIf(String step, OptionalDouble nanosPerRow, OptionalDouble selectivity) {
    for (double value : new double[] {nanosPerRow.orElse(0), selectivity.orElse(0)}) {
      if (!(value >= 0 && value <= MAX_VALUE)) {
        throw new BadInputException(
            "a cost or selectivity of " + Names.quote(step) + " is out of range; give 0 or more");
      }
    }
    this.step = step;
    this.nanosPerRow = nanosPerRow;
    this.selectivity = selectivity;
  }

  public String step() {
    return step;
  }

  public OptionalDouble nanosPerRow() {
    return nanosPerRow;
  }

  public OptionalDouble selectivity() {
    return selectivity;
  }

  public boolean isEmpty() {
    return !nanosPerRow.isPresent() && !selectivity.isPresent();
  }

  /** The costs with these figures in them. The forecast is the one that the costs give. */
  public static Costs apply(Collection<WhatIf> figures, Costs costs, Forecast forecast) {
    Costs result = costs;
    for (WhatIf figure : figures) {
      Step step = forecast.analysis().flow().step(figure.step);
      result = result.with(step, figure.rate(step, costs, forecast));
    }
    return result;
  }

  private Rate rate(Step origin, Costs costs, Forecast forecast) {
    Rate rate = forecast.rate(origin);
    List<Test> tests = new ArrayList<>(rate.tests);
    if (selectivity.isPresent()) {
      if (tests.isEmpty()) {
        tests.add(new Test(origin.key(), 1, 0));
      }
      tests = Rates.withShare(tests, selectivity.getAsDouble());
      tests.replaceAll(Test::supposed);
    }
    rate = rate.supposed(rate.nanos, tests);
    if (!nanosPerRow.isPresent()) {
      return rate;
    }
    // The user's figure is taken at its word.
    rate.certainty = Certainty.MEASURED;
    rate.writingShare = 0;
    Load input = forecast.input(origin);
    input = input.of(Math.max(1, input.rows()));
    double present =
        (costs.through(rate, input).nanos() - costs.crossingNanos(input.rows())) / input.rows();
    if (present == 0) {
      return rate.supposed(nanosPerRow.getAsDouble(), tests);
    }
    double factor = nanosPerRow.getAsDouble() / present;
    tests.replaceAll(test -> test.scaled(factor));
    return rate.supposed(rate.nanos * factor, tests);
  }
}
