package flowopt.differential;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.Fact;
import java.util.ArrayList;
import java.util.List;

/** Amounts, or their products with a looked-up price, are summed for each key or period. */
final class Revenues {
  static final List<Recipe> RECIPES =
      List.of(new Recipe(2, Revenues::sum), new Recipe(3, Revenues::byPeriod));

  private Revenues() {}

  static void sum(Pipe pipe) {
    pipe.with(Domain.WHOLE::equals, amount -> sum(pipe, amount));
  }

  private static void sum(Pipe pipe, Field amount) {
    Dice dice = pipe.dice;
    int position = pipe.fields.size();
    Field key = pipe.like(amount);
    key = key.equals(amount) ? pipe.like(amount) : key;
    Lookups.inOtherSource(pipe, Domain.WHOLE);
    Field price = pipe.fields.get(position);
    List<Field> factors = dice.shuffled(List.of(amount, price));
    Field product = fresh(pipe);
    String lines =
        in(
            "calculation",
            tags(
                    "field_name",
                    product.name(),
                    "calc_type",
                    dice.word("MULTIPLY MULTIPLY MULTIPLY MULTIPLY ADD"))
                + tags("field_a", factors.get(0).name(), "field_b", factors.get(1).name())
                + tags("value_type", "Integer", "conversion_mask", dice.oneOf("", "000")));
    if (dice.percent(50)) {
      Field source = dice.oneOf(key, price);
      key = fresh(pipe);
      lines += Dates.line(key.name(), dice.word("COPY_FIELD ABS"), source.name(), "Integer", "");
    }
    pipe.add("Calculator", lines);
    total(pipe, key, List.of(product, product, amount, pipe.like(amount)));
  }

  static void byPeriod(Pipe pipe) {
    Domain period = pipe.dice.oneOf(Domain.DAY, Domain.DAY, Domain.DAY, Domain.DIGITS);
    pipe.with(
        Domain.WHOLE::equals, amount -> pipe.with(period::equals, key -> sum(pipe, amount, key)));
  }

  private static void sum(Pipe pipe, Field amount, Field period) {
    Field key = fresh(pipe);
    String function =
        period.domain() == Domain.DAY
            ? pipe.dice.word("YEAR_OF_DATE MONTH_OF_DATE DAY_OF_MONTH")
            : "COPY_FIELD";
    String mask = pipe.dice.oneOf("", "#", "000", "'M'0");
    pipe.add("Calculator", Dates.line(key.name(), function, period.name(), "Integer", mask));
    total(pipe, key, List.of(amount, amount));
  }

  private static Field fresh(Pipe pipe) {
    Field field = new Field(pipe.freeName(), Domain.WHOLE);
    pipe.append(field);
    return field;
  }

  private static void total(Pipe pipe, Field key, List<Field> subjects) {
    List<Field> chosen = new ArrayList<>(pipe.dice.some(subjects, 3));
    pipe.keepOnly(List.of(key));
    String aggregates =
        fields(
            chosen,
            subject ->
                tags("aggregate", pipe.append(Domain.WHOLE), "subject", subject.name())
                    + tags("type", pipe.dice.word("SUM SUM SUM SUM COUNT_ALL COUNT_ANY MAX")));
    String group = in("group", each(List.of(key), "field", own -> tags("name", own.name())));
    pipe.add("MemoryGroupBy", tags("give_back_row", false) + group + aggregates);
    Groups.ascending(pipe, key, true);
    // Each key is there once.
    pipe.draft.vouch(pipe.last, Fact.TIES_DO_NOT_MATTER);
    pipe.ordered = true;
  }
}
