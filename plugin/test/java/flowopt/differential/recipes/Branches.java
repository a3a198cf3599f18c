package flowopt.differential.recipes;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.List;

/** Ways in which a stream splits, and hops with other roles. */
final class Branches {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(6, pipe -> endSide(split(pipe))),
          new Recipe(8, Branches::fieldForOneBranch),
          new Recipe(3, Branches::errorHop),
          new Recipe(2, Branches::twoCopies),
          new Recipe(1, Targets::end),
          new Recipe(1, Branches::validate),
          new Recipe(2, Branches::waitForEarlierStep));

  private Branches() {}

  private static void endSide(Pipe side) {
    side.grow(side.dice.between(0, 2));
    Targets.endSide(side);
  }

  /** A second output that gets copies, every other row, or the rows that a test turns away. */
  static Pipe split(Pipe pipe) {
    int kind = pipe.dice.between(1, 5);
    if (kind <= 2) {
      return route(pipe);
    }
    Pipe other = copy(pipe);
    pipe.last.distributes = kind == 3 && pipe.ordered;
    return other;
  }

  static Pipe copy(Pipe pipe) {
    if (pipe.isCommitted()) {
      pipe.add("Dummy", "");
    }
    pipe.last.distributes = false;
    return pipe.branch(Pipe.NEXT);
  }

  private static Pipe route(Pipe pipe) {
    List<Pipe> others = pipe.dice.percent(30) ? Filters.switchCase(pipe, pipe.any()) : List.of();
    if (!others.isEmpty()) {
      return others.get(0);
    }
    Filters.rows(pipe, Pipe.NEXT, Filters.OTHER, Conditions.over(pipe, pipe.fields));
    return pipe.branch(Filters.OTHER);
  }

  /** Where row sets are tiny, mostly adds a step that takes in all rows. */
  static void makeRoom(Pipe pipe) {
    if (pipe.draft.hasTinyRowSets() && pipe.dice.percent(85)) {
      Groups.ascending(pipe, pipe.any(), true);
    }
  }

  private static void fieldForOneBranch(Pipe pipe) {
    List<Field> before = new ArrayList<>(pipe.fields);
    pipe.grow(pipe.dice.between(1, 2));
    Pipe side = route(pipe);
    side.grow(side.dice.oneOf(0, 0, 1));
    before.retainAll(side.fields);
    Targets.write(side, before.isEmpty() ? before : side.dice.some(before, 3));
  }

  private static void errorHop(Pipe pipe) {
    pipe.with(
        Domain.DIGITS::equals,
        digits -> {
          List<Field> input = List.copyOf(pipe.fields);
          Reshapes.change(pipe, digits, new Field(digits.name(), Domain.WHOLE));
          Pipe errors = pipe.branch(Filters.OTHER);
          errors.keepOnly(input);
          StringBuilder added = new StringBuilder();
          for (String part : pipe.dice.some(List.of("nr", "descriptions", "fields", "codes"), 4)) {
            Field field =
                new Field(errors.freeName(), part.equals("nr") ? Domain.WHOLE : Domain.WORD);
            errors.append(field);
            added.append(tags(part + "_valuename", field.name()));
          }
          pipe.draft.handleErrors(pipe.last, Filters.OTHER, added.toString());
          endSide(errors);
        });
  }

  private static void twoCopies(Pipe pipe) {
    if (pipe.isCommitted()) {
      pipe.add("Dummy", "");
    }
    pipe.last.distributes = true;
    if (pipe.dice.percent(50)) {
      pipe.add("Dummy", "").copies = 2;
    } else {
      pipe.add("Dummy", "").partitionKey = pipe.fields.get(pipe.fields.size() - 1).name();
    }
    pipe.ordered = false;
    pipe.add("Dummy", "");
  }

  private static void validate(Pipe pipe) {
    pipe.guard();
    String rule = tags("name", pipe.any().name(), "validation_name", "present");
    pipe.add(
        "Validator", in("validator_field", rule + tags("null_allowed", pipe.dice.percent(70))));
  }

  /** It hangs unless all rows find room between the two steps. */
  private static void waitForEarlierStep(Pipe pipe) {
    String watched = pipe.last.name;
    pipe.grow(pipe.dice.between(2, 3));
    pipe.add("BlockUntilStepsFinish", in("steps/step", tags("name", watched, "CopyNr", 0)));
  }
}
