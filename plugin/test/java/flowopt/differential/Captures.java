package flowopt.differential;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.Fact;
import java.util.ArrayList;
import java.util.List;

/** Text that a regular expression takes apart, and a filter on one of the parts. */
final class Captures {
  static final List<Recipe> RECIPES =
      List.of(new Recipe(12, pipe -> pipe.with(Domain.LIST::equals, text -> cut(pipe, text))));

  /** Each has two groups. */
  private static final List<String> SCRIPTS =
      List.of(
          "(\\w+),(\\w+)",
          "^([^,]*),(.*)",
          "(\\w*),([^,]+)(?:,e)?",
          "(.+),(.+)",
          "(\\w+),?(\\w*).*",
          "([a-z]+),(\\S+),e|b",
          "(\\w+)(,b)?");

  private Captures() {}

  private static void cut(Pipe pipe, Field text) {
    Dice dice = pipe.dice;
    String script = dice.pick(SCRIPTS);
    boolean matches = dice.percent(60);
    if (matches) {
      Filters.keep(pipe, Conditions.compare(text.name(), "REGEXP", "String", script));
    }
    int position = pipe.fields.size();
    String groups =
        fields(
            List.of(pipe.append(Domain.WORD), pipe.append(Domain.WORD)),
            name ->
                tags("name", name, "type", "String", "nullif", dice.percent(5) ? "b" : "")
                    + tags("ifnull", dice.percent(5) ? "b" : ""));
    Draft.Node regex =
        pipe.add(
            "RegexEval",
            tags("script", script, "matcher", pipe.spell(text), "allowcapturegroups", true)
                + groups);
    if (matches) {
      pipe.draft.vouch(regex, Fact.ALWAYS_MATCHES);
    }
    Field part = pipe.fields.get(position + dice.between(0, 1));
    pipe.grow(dice.oneOf(0, 0, 1));
    if (pipe.fields.contains(part)) {
      Filters.keep(pipe, terms(pipe, part));
    }
  }

  private static String terms(Pipe pipe, Field part) {
    Dice dice = pipe.dice;
    List<String> terms = new ArrayList<>();
    do {
      String function =
          dice.oneOf(
              "STARTS WITH", "STARTS WITH", "STARTS WITH", "ENDS WITH", "CONTAINS", "=", "<>");
      terms.add(
          tags("negated", dice.percent(50))
              + Conditions.compare(part.name(), function, "String", dice.word("a b b d d,e no 7")));
    } while (dice.percent(20));
    if (dice.percent(30)) {
      terms.add(dice.between(0, terms.size()), Conditions.over(pipe, pipe.fields));
    }
    return in(
        "conditions",
        each(terms, "condition", term -> tags("operator", dice.word("AND AND AND OR")) + term));
  }
}
