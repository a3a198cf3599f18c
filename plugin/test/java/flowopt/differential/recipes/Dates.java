package flowopt.differential.recipes;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.List;

/** Text that is parsed as a date and then tested, as a file's dates often are. */
final class Dates {
  static final List<Recipe> RECIPES =
      List.of(new Recipe(14, Dates::parseAndTest), new Recipe(3, Dates::takeApart));

  private Dates() {}

  private static void parseAndTest(Pipe pipe) {
    pipe.with(
        Domain.STAMP::equals,
        text -> {
          pipe.guard();
          String mask = pipe.dice.oneOf("yyyy-MM-dd HH:mm", "yyyy-MM-dd HH:mm", "yyyy-MM-dd");
          Field date =
              pipe.dice.percent(50) ? calculate(pipe, text, mask) : retype(pipe, text, mask);
          pipe.grow(pipe.dice.oneOf(0, 0, 1));
          if (pipe.fields.contains(date)) {
            Filters.keep(pipe, Conditions.range(pipe, date));
          }
        });
  }

  private static Field calculate(Pipe pipe, Field text, String mask) {
    Field parsed = new Field(pipe.freeName(), Domain.DAY);
    String lines = line(parsed.name(), "COPY_FIELD", text.name(), "Date", mask);
    pipe.append(parsed);
    if (pipe.dice.percent(50)) {
      Field day = new Field(pipe.freeName(), Domain.DAY);
      lines += line(day.name(), "REMOVE_TIME_FROM_DATE", parsed.name(), "Date", "");
      pipe.append(day);
      parsed = day;
    }
    pipe.add("Calculator", lines);
    return parsed;
  }

  static String line(String name, String function, String operand, String type, String mask) {
    return in(
        "calculation",
        tags("field_name", name, "calc_type", function, "field_a", operand, "value_type", type)
            + tags("conversion_mask", mask));
  }

  private static Field retype(Pipe pipe, Field text, String mask) {
    Field date = new Field(text.name(), Domain.DAY);
    pipe.fields.set(pipe.fields.indexOf(text), date);
    String change =
        tags("name", text.name(), "type", "Date", "length", -2, "precision", -2)
            + tags(
                "conversion_mask",
                mask,
                "date_format_lenient",
                pipe.dice.oneOf("false", "false", "true"))
            + Formats.metadata(pipe, Domain.STAMP, Domain.DAY);
    pipe.add("SelectValues", in("fields/meta", change));
    return date;
  }

  static void takeApart(Pipe pipe) {
    pipe.with(
        Domain.DAY::equals,
        date -> {
          String function =
              pipe.dice.word("YEAR_OF_DATE MONTH_OF_DATE DAY_OF_MONTH HOUR_OF_DAY DAY_OF_YEAR");
          String mask = pipe.dice.oneOf("", "000");
          pipe.add(
              "Calculator",
              line(pipe.append(Domain.WHOLE), function, date.name(), "Integer", mask));
          if (pipe.dice.percent(60)) {
            List<Field> rest = new ArrayList<>(pipe.fields);
            rest.remove(date);
            Reshapes.pick(pipe, rest);
          }
        });
  }
}
