package flowopt.differential.recipes;

import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.List;

/** Steps that work out or overwrite values of any type. */
final class Computations {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(14, Computations::calculator),
          new Recipe(3, Computations::constant),
          new Recipe(2, Computations::setConstant),
          new Recipe(2, Computations::setField),
          new Recipe(3, Computations::ifNull),
          new Recipe(2, Computations::nullIf),
          new Recipe(2, Computations::numberRange),
          new Recipe(3, Computations::checkSum),
          new Recipe(2, Computations::counter),
          new Recipe(3, Computations::ambient));

  private Computations() {}

  static void calculator(Pipe pipe) {
    boolean partial = pipe.dice.percent(20);
    if (partial) {
      pipe.guard();
    }
    StringBuilder lines = new StringBuilder();
    List<Field> temporary = new ArrayList<>();
    for (int left = pipe.dice.oneOf(1, 1, 2, 3); left > 0; left--) {
      boolean removed = left > 1 && pipe.dice.percent(35);
      lines.append(in("calculation", calculation(pipe, partial) + tags("remove", removed)));
      if (removed) {
        temporary.add(pipe.fields.get(pipe.fields.size() - 1));
      }
    }
    temporary.forEach(pipe::remove);
    pipe.add("Calculator", lines.toString());
  }

  private static String calculation(Pipe pipe, boolean partial) {
    Dice dice = pipe.dice;
    Field first = pipe.any();
    Domain result = first.domain();
    String function = dice.word("COPY_FIELD NVL");
    if (dice.percent(10)) {
      return tags("calc_type", "CONSTANT", "field_a", pipe.valueOf(first)) + result(pipe, result);
    } else if (dice.percent(20)) {
      result = partial && result == Domain.DIGITS ? Domain.WHOLE : dice.oneOf(result, Domain.WORD);
    } else if (result.isNumeric()) {
      function =
          dice.word(
              partial
                  ? "DIVIDE DIVIDE REMAINDER PERCENT_1 PERCENT_2"
                  : "ADD ADD3 SUBTRACT MULTIPLY SQUARE ABS ROUND_1 ROUND_STD_1 CEIL FLOOR"
                      + " COMBINATION_1 COMBINATION_2");
      result = dice.oneOf(result, result, Domain.REAL, Domain.WHOLE, Domain.DIGITS);
    } else if (result == Domain.DAY) {
      function = dice.word("YEAR_OF_DATE MONTH_OF_DATE DAY_OF_WEEK DATE_DIFF DATE_DIFF_HR");
      result = Domain.WHOLE;
    } else if (result.isText()) {
      function =
          dice.word(
              "ADD ADD3 UPPER_CASE LOWER_CASE INIT_CAP GET_ONLY_DIGITS REMOVE_DIGITS MASK_XML"
                  + " USE_CDATA ESCAPE_SQL ESCAPE_HTML STRING_LEN LEVENSHTEIN_DISTANCE SOUNDEX");
      result = function.matches("STRING_LEN|LEV.*") ? Domain.WHOLE : Domain.WORD;
    }
    boolean three = function.matches("ADD3|COMBINATION_1");
    boolean two =
        three || function.matches("NVL|ADD|SUB.*|MUL.*|DIV.*|REMAI.*|PER.*|COMB.*|LEV.*|DATE_D.*");
    return tags("calc_type", function, "field_a", pipe.spell(first))
        + tags("field_b", two ? pipe.spell(pipe.like(first)) : "")
        + tags("field_c", three ? pipe.spell(pipe.like(first)) : "")
        + result(pipe, result);
  }

  private static String result(Pipe pipe, Domain domain) {
    String mask = domain.isNumeric() && pipe.dice.percent(20) ? "0.0" : "";
    return tags("field_name", pipe.append(domain), "value_type", domain.type)
        + tags("value_length", -1, "value_precision", -1, "conversion_mask", mask)
        + Formats.symbols(pipe, domain);
  }

  private static void constant(Pipe pipe) {
    Domain domain = pipe.dice.oneOf(Domain.values());
    boolean empty = domain.isText() && pipe.dice.percent(25);
    String value = pipe.dice.percent(10) ? "" : pipe.valueOf(new Field("", domain));
    String format = domain == Domain.DAY ? "yyyy/MM/dd HH:mm:ss.SSS" : "";
    String entry =
        tags("name", pipe.append(domain), "type", domain.type, "format", format)
            + tags("nullif", value, "set_empty_string", empty);
    pipe.add("Constant", in("fields/field", entry));
  }

  private static String replacement(Pipe pipe, Field field) {
    boolean empty = field.domain().isText() && pipe.dice.percent(25);
    String value = pipe.valueOf(field);
    return field("name", pipe.spell(field), "value", value, "set_empty_string", empty);
  }

  private static void setConstant(Pipe pipe) {
    pipe.add("SetValueConstant", replacement(pipe, pipe.any()));
  }

  private static void setField(Pipe pipe) {
    Field field = pipe.any();
    pipe.add(
        "SetValueField",
        field("name", pipe.spell(field), "replaceby", pipe.spell(pipe.like(field))));
  }

  private static void ifNull(Pipe pipe) {
    if (pipe.lazy && pipe.dice.percent(80)) {
      return;
    }
    String byType = in("valuetypes/valuetype", tags("name", "String", "value", "west"));
    pipe.add(
        "IfNull",
        switch (pipe.dice.between(1, 5)) {
          case 1 -> tags("selectValuesType", true) + byType;
          case 2 -> tags("replaceAllByValue", pipe.dice.oneOf("", "3"));
          default -> tags("selectFields", true) + replacement(pipe, pipe.any());
        });
  }

  private static void nullIf(Pipe pipe) {
    if (!pipe.lazy || pipe.dice.percent(20)) {
      pipe.add("NullIf", replacement(pipe, pipe.any()));
    }
  }

  private static void numberRange(Pipe pipe) {
    pipe.with(
        domain -> domain.isNumeric() || domain == Domain.DIGITS,
        field -> {
          if (field.domain().isText()) {
            pipe.guard();
          }
          pipe.add(
              "NumberRange",
              tags("inputField", pipe.spell(field), "outputField", pipe.append(Domain.WORD))
                  + tags("fallBackValue", pipe.dice.oneOf("", "south"))
                  + in("rules/rule", tags("lower_bound", 0, "upper_bound", 4, "value", "north")));
        });
  }

  /** A few fields, or none, which means all. */
  static String listOrAll(Pipe pipe) {
    List<Field> listed = pipe.dice.percent(20) ? List.of() : pipe.some(2);
    return fields(listed, field -> tags("name", pipe.spell(field)));
  }

  static void checkSum(Pipe pipe) {
    String kind = pipe.dice.word("CRC32 ADLER32 MD5 SHA-256");
    pipe.add(
        "CheckSum",
        listOrAll(pipe)
            + tags("checksumtype", kind, "resultType", "hexadecimal")
            + tags("compatibilityMode", false, "oldChecksumBehaviour", pipe.dice.percent(30))
            + tags("evaluationMethod", pipe.dice.word("BYTES BYTES PENTAHO_STRINGS NATIVE_STRINGS"))
            + tags(
                "resultfieldName", pipe.append(kind.endsWith("32") ? Domain.WHOLE : Domain.WORD)));
  }

  private static void counter(Pipe pipe) {
    if (pipe.ordered && pipe.dice.percent(50)) {
      pipe.add(
          "FieldsChangeSequence",
          listOrAll(pipe)
              + tags("start", 1, "increment", 1, "resultfieldName", pipe.append(Domain.WHOLE)));
    } else if (pipe.ordered) {
      Draft.Node node =
          pipe.add(
              "Sequence",
              tags("valuename", pipe.append(Domain.WHOLE), "use_counter", true, "start_at", 1)
                  + tags("increment_by", 1, "max_value", 9999));
      node.settings += tags("counter_name", node.name);
    }
  }

  private static void ambient(Pipe pipe) {
    int kind = pipe.dice.between(0, 3);
    if (kind == 0) {
      pipe.with(
          Domain.DIGITS::equals,
          name ->
              pipe.add(
                  "FileExists",
                  tags("filenamefield", name.name(), "resultfieldname", pipe.append(Domain.FLAG))));
    } else if (kind == 1) {
      pipe.add("SystemInfo", field("name", pipe.append(Domain.WHOLE), "type", "copy of step"));
    } else if (kind == 2) {
      String name = pipe.append(Domain.WORD);
      pipe.add(
          "GetVariable", field("name", name, "variable", "${file.separator}", "type", "String"));
    } else {
      // No two runs agree on the value, so nothing may read it before it goes again.
      pipe.add("RandomValue", field("name", "chance", "type", "random integer"));
      Filters.keep(pipe, Conditions.over(pipe, pipe.fields));
      pipe.add("SelectValues", in("fields/remove", tags("name", "chance")));
    }
  }
}
