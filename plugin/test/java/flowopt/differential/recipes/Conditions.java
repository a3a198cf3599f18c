package flowopt.differential.recipes;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import flowopt.differential.draft.Table;
import java.util.ArrayList;
import java.util.List;

/** The contents of condition elements. Most pass more rows than they drop. */
final class Conditions {
  private Conditions() {}

  static String sound() {
    return compare(Table.SOUND.name(), "=", "String", "Y");
  }

  /** A tree over the given fields of the pipe. */
  static String over(Pipe pipe, List<Field> fields) {
    boolean mostlyTrue = pipe.dice.percent(pipe.draft.has(Quirk.PICKY_FILTERS) ? 30 : 82);
    return tree(pipe, fields, pipe.dice.oneOf(0, 0, 1, 1, 2), mostlyTrue);
  }

  /** One or two comparisons of the field with constants, now and then beside another test. */
  static String range(Pipe pipe, Field field) {
    List<String> terms = new ArrayList<>();
    for (int count = pipe.dice.between(1, 2); terms.size() < count; ) {
      String function = pipe.dice.word("< <= > >= >= = <>");
      terms.add(
          tags("negated", pipe.dice.percent(20))
              + compare(field.name(), function, field.type(), pipe.valueOf(field)));
    }
    while (pipe.dice.percent(30)) {
      terms.add(pipe.dice.between(0, terms.size()), tree(pipe, pipe.fields, 0, true));
    }
    return in(
        "conditions",
        each(
            terms,
            "condition",
            term -> tags("operator", pipe.dice.word("AND AND AND AND OR")) + term));
  }

  private static String tree(Pipe pipe, List<Field> fields, int depth, boolean mostlyTrue) {
    Dice dice = pipe.dice;
    boolean negated = dice.percent(25);
    boolean inner = mostlyTrue != negated;
    if (depth == 0) {
      return tags("negated", negated) + test(pipe, fields, inner);
    }
    List<String> parts = new ArrayList<>();
    if (inner && !pipe.lazy && dice.percent(15) && pipe.find(Table.SOUND.name()).isPresent()) {
      parts.add(sound());
      pipe.with(Domain.DIGITS::equals, digits -> parts.add(needingSound(pipe, digits)));
    }
    for (int count = dice.between(2, 3); parts.size() < count; ) {
      String operator = dice.percent(70) == inner ? "AND" : "OR";
      boolean not = !parts.isEmpty() && dice.percent(20);
      operator += not ? " NOT" : "";
      operator = dice.percent(4) ? dice.word("XOR NOT -") : operator;
      parts.add(
          tags("operator", parts.isEmpty() ? "-" : operator)
              + tree(pipe, fields, dice.between(0, depth - 1), inner != not));
    }
    return tags("negated", negated) + in("conditions", each(parts, "condition", p -> p));
  }

  /** A term that fails on the rows which the term before it stops. */
  private static String needingSound(Pipe pipe, Field digits) {
    String left = pipe.find("qty").orElse(digits).name();
    return tags(
        "operator", "AND", "leftvalue", left, "function", "<>", "rightvalue", digits.name());
  }

  private static String test(Pipe pipe, List<Field> fields, boolean mostlyTrue) {
    Dice dice = pipe.dice;
    Field field = dice.pick(fields);
    String name = pipe.spell(field);
    String order = dice.word(mostlyTrue ? "<> <> <> <> <> <= >=" : "= = = = = < >");
    int kind = dice.between(1, 20);
    // Flows run side by side here, and Kettle's text of a date goes wrong in two threads at once.
    kind = field.domain() == Domain.DAY && kind > 4 && kind <= 9 ? 20 : kind;
    if (dice.percent(1) && !mostlyTrue) {
      // Spoon leaves such a term when one is added and not filled in.
      return tags("function", "=");
    } else if (kind <= 2) {
      return tags("leftvalue", name, "function", mostlyTrue ? "IS NOT NULL" : "IS NULL");
    } else if (kind <= 4) {
      Field other = dice.percent(4) ? pipe.any() : pipe.like(field);
      order = other.equals(field) ? (mostlyTrue ? "=" : "<>") : order;
      return tags("leftvalue", name, "function", order, "rightvalue", pipe.spell(other));
    } else if (kind <= 6 && (!mostlyTrue || field.domain().isText())) {
      List<String> values = dice.shuffled(field.domain().values);
      String list =
          String.join(";", mostlyTrue ? values.subList(1, values.size()) : values.subList(0, 1));
      return compare(name, "IN LIST", "String", list);
    } else if (kind <= 9) {
      List<String> wide = List.of("REGEXP=.*[ehbY0-3].*", "REGEXP=[^S7]*", "LIKE=%?");
      List<String> narrow = List.of("LIKE=%r%", "CONTAINS=7", "STARTS WITH=n", "ENDS WITH=t");
      String[] match = dice.pick(mostlyTrue ? wide : narrow).split("=");
      return compare(name, match[0], "String", match[1]);
    } else if (kind == 10 && (field.domain().isNumeric() || field.domain() == Domain.DIGITS)) {
      return compare(name, order, dice.word("String Integer Number BigNumber"), "3");
    }
    return compare(name, order, field.type(), dice.percent(3) ? "" : pipe.valueOf(field));
  }

  static String compare(String field, String function, String type, String text) {
    return tags("leftvalue", field, "function", function)
        + in(
            "value",
            tags("name", "constant", "type", type, "text", text, "length", -1, "precision", -1)
                + tags("isnull", text.isEmpty()));
  }
}
