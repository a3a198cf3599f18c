package flowopt.differential.recipes;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import java.util.ArrayList;
import java.util.List;

/** Steps that pick rows, in every wiring that has one working output. */
final class Filters {
  static final String OTHER = "@other@";

  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(30, Filters::any),
          new Recipe(5, Filters::aroundACalculation),
          new Recipe(2, Pipe::guard),
          new Recipe(2, pipe -> pipe.add("Dummy", "")),
          new Recipe(1, pipe -> pipe.add("Delay", tags("timeout", 0, "scaletime", "milliseconds"))),
          new Recipe(1, Filters::byPosition));

  private Filters() {}

  static void any(Pipe pipe) {
    on(pipe, pipe.dice.percent(50) ? pipe.some(2) : List.copyOf(pipe.fields));
  }

  /** The second cannot move up to the first, but the first may move down. */
  private static void aroundACalculation(Pipe pipe) {
    keep(pipe, Conditions.over(pipe, pipe.fields));
    Computations.calculator(pipe);
    keep(pipe, Conditions.over(pipe, List.of(pipe.fields.get(pipe.fields.size() - 1))));
  }

  /** Some kind of filter that reads mainly these fields. */
  static void on(Pipe pipe, List<Field> fields) {
    int kind = pipe.dice.between(1, 20);
    if (kind <= 2) {
      switchCase(pipe, pipe.dice.pick(fields)).forEach(Filters::discard);
    } else if (kind == 3) {
      Code.javaFilter(pipe, pipe.dice.pick(fields));
    } else if (kind == 4) {
      Code.skippingScript(pipe, pipe.dice.pick(fields));
    } else {
      keep(pipe, Conditions.over(pipe, fields));
    }
  }

  /** The rows that meet the condition go on, by the true target, the false one or a plain hop. */
  static void keep(Pipe pipe, String condition) {
    int wiring = pipe.dice.between(1, 8);
    String negated = tags("negated", true) + in("conditions/condition", condition);
    String rest = wiring % 2 == 0 || pipe.draft.has(Quirk.SHARED_BINS) ? OTHER : "";
    if (wiring <= 2) {
      rows(pipe, "", "", condition);
      return;
    } else if (wiring <= 6) {
      rows(pipe, Pipe.NEXT, rest, condition);
    } else {
      rows(pipe, rest, Pipe.NEXT, negated);
    }
    if (!rest.isEmpty()) {
      discard(pipe.branch(OTHER));
    }
  }

  /** Into a Dummy, which may already take rows of the same layout. */
  static void discard(Pipe dropped) {
    Draft.Node bin = dropped.draft.bins.get(dropped.fields);
    if (bin != null && !dropped.hidesFields && dropped.draft.has(Quirk.SHARED_BINS)) {
      dropped.leadTo(bin);
    } else {
      dropped.draft.bins.put(List.copyOf(dropped.fields), dropped.add("Dummy", ""));
    }
  }

  static void rows(Pipe pipe, String onTrue, String onFalse, String condition) {
    pipe.add(
        "FilterRows",
        tags("send_true_to", onTrue, "send_false_to", onFalse)
            + in("compare/condition", condition));
  }

  /** Returns the output besides the pipe's own, if there is one. */
  static List<Pipe> switchCase(Pipe pipe, Field field) {
    Dice dice = pipe.dice;
    boolean two = dice.percent(70);
    boolean contains = field.domain().isText() && dice.percent(15);
    List<String> values = new ArrayList<>(field.domain().values);
    values.add(contains ? "t" : "");
    List<String> cases = new ArrayList<>();
    for (String value : dice.shuffled(values).subList(0, dice.between(2, values.size()))) {
      String target = two && cases.size() % 5 == 0 ? OTHER : Pipe.NEXT;
      cases.add(tags("value", value, "target_step", target));
    }
    boolean fallback = dice.percent(75);
    pipe.add(
        "SwitchCase",
        tags("fieldname", pipe.spell(field), "use_contains", contains)
            + tags("case_value_type", dice.percent(10) ? "String" : field.type())
            + tags("default_target_step", fallback ? Pipe.NEXT : "")
            + in("cases", each(cases, "case", entry -> entry)));
    return two ? List.of(pipe.branch(OTHER)) : List.of();
  }

  private static void byPosition(Pipe pipe) {
    if (!pipe.ordered) {
      return;
    }
    switch (pipe.dice.between(1, 4)) {
      case 1 -> pipe.add("SampleRows", tags("linesrange", "2..14"));
      case 2 -> pipe.add("DetectLastRow", tags("resultfieldname", pipe.append(Domain.FLAG)));
      case 3 -> pipe.add("DetectEmptyStream", "");
      default -> block(pipe, pipe.dice.percent(70));
    }
  }

  static void block(Pipe pipe, boolean passesAll) {
    pipe.add("BlockingStep", tags("pass_all_rows", passesAll, "cache_size", 5000) + Groups.SCRATCH);
  }
}
