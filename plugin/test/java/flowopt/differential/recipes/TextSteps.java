package flowopt.differential.recipes;

import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Steps that edit, join, match or split text. */
final class TextSteps {
  static final List<Recipe> RECIPES =
      List.of(
          onText(4, TextSteps::operations),
          onText(2, TextSteps::cut),
          onText(3, TextSteps::replace),
          onText(3, TextSteps::regex),
          onText(2, TextSteps::splitToFields),
          onText(5, TextSteps::splitToRows),
          new Recipe(3, TextSteps::map),
          new Recipe(3, TextSteps::concat));

  private TextSteps() {}

  private static Recipe onText(int weight, BiConsumer<Pipe, Field> action) {
    return new Recipe(weight, pipe -> pipe.with(Domain::isText, text -> action.accept(pipe, text)));
  }

  private static void edit(Pipe pipe, String type, Field text, String settings) {
    String names =
        tags("in_stream_name", pipe.spell(text), "out_stream_name", pipe.inPlaceOrNew(Domain.WORD));
    pipe.add(type, in("fields/field", names + settings));
  }

  private static void operations(Pipe pipe, Field text) {
    Dice dice = pipe.dice;
    edit(
        pipe,
        "StringOperations",
        text,
        tags(
                "trim_type",
                dice.word("none none both left right"),
                "lower_upper",
                dice.word("none lower upper"))
            + tags("padding_type", dice.word("none none left"), "pad_char", "0", "pad_len", 6)
            + tags("init_cap", dice.word("no no yes"), "digits", dice.word("none none remove")));
  }

  private static void cut(Pipe pipe, Field text) {
    edit(
        pipe,
        "StringCut",
        text,
        tags("cut_from", pipe.dice.oneOf(0, 0, 1, 4, -1), "cut_to", pipe.dice.oneOf(1, 4, 5, -3)));
  }

  private static void replace(Pipe pipe, Field text) {
    Dice dice = pipe.dice;
    boolean byField = dice.percent(20);
    if (byField) {
      pipe.guard();
    }
    edit(
        pipe,
        "ReplaceString",
        text,
        tags("use_regex", dice.word("yes no"), "replace_string", dice.word("o north [a-s]+ 0"))
            + tags(
                "replace_by_string", dice.oneOf("", "east"), "set_empty_string", dice.percent(15))
            + tags("replace_field_by_string", byField ? pipe.like(text).name() : "")
            + tags("whole_word", dice.word("no no yes"), "case_sensitive", dice.word("yes no")));
  }

  private static void regex(Pipe pipe, Field text) {
    boolean captures = pipe.dice.percent(60);
    boolean replaces = captures && !pipe.lazy && pipe.dice.percent(30);
    String other = pipe.like(text).name();
    int groups = captures && pipe.dice.percent(50) ? 3 : 1;
    String script = groups == 1 ? "[nsa0](.*)" : "([(nsa0])(o(?:r|u)|(\\d))?.*";
    String settings =
        tags("script", script, "matcher", pipe.spell(text), "replacefields", replaces)
            + tags("resultfieldname", pipe.append(Domain.FLAG), "allowcapturegroups", captures);
    List<String> names = new ArrayList<>();
    while (captures && names.size() < groups) {
      boolean old = replaces && names.isEmpty() && pipe.dice.percent(70);
      names.add(old ? other : pipe.append(Domain.WORD));
    }
    settings += fields(names, name -> tags("name", name, "type", "String"));
    pipe.add("RegexEval", settings);
  }

  private static void splitToFields(Pipe pipe, Field text) {
    List<Field> parts =
        List.of(new Field(pipe.freeName(), Domain.WORD), new Field(pipe.freeName(), Domain.WORD));
    pipe.fields.addAll(pipe.fields.indexOf(text), parts);
    pipe.remove(text);
    pipe.add(
        "FieldSplitter",
        tags("splitfield", pipe.spell(text), "delimiter", pipe.dice.word(", t"))
            + fields(parts, part -> tags("name", part.name(), "type", "String")));
  }

  private static void splitToRows(Pipe pipe, Field text) {
    if (!pipe.multiply(4)) {
      return;
    }
    boolean numbered = pipe.dice.percent(30);
    pipe.add(
        "SplitFieldToRows3",
        tags("splitfield", pipe.spell(text), "delimiter", text.domain() == Domain.LIST ? "," : "t")
            + tags("newfield", pipe.append(Domain.WORD), "rownum", numbered)
            + tags("rownum_field", numbered ? pipe.append(Domain.WHOLE) : "")
            + tags("resetrownumber", !pipe.ordered || pipe.dice.percent(60)));
  }

  /** Not dates, for the reason in {@link Conditions}. */
  private static void map(Pipe pipe) {
    pipe.with(domain -> domain != Domain.DAY, field -> map(pipe, field));
  }

  private static void map(Pipe pipe, Field field) {
    String pairs =
        fields(
            List.of(pipe.valueOf(field), ""),
            from -> tags("source_value", from, "target_value", pipe.valueOf(field)));
    pipe.add(
        "ValueMapper",
        tags("field_to_use", pipe.spell(field), "target_field", pipe.inPlaceOrNew(Domain.WORD))
            + tags("non_match_default", pipe.dice.oneOf("", pipe.valueOf(field)))
            + pairs);
  }

  static void concat(Pipe pipe) {
    List<Field> listed = pipe.some(2);
    boolean removes = pipe.fields.size() > 3 && pipe.dice.percent(25);
    if (removes) {
      listed.forEach(pipe::remove);
    }
    pipe.add(
        "ConcatFields",
        tags(
                "separator",
                "-",
                "enclosure",
                "",
                "format",
                "UNIX",
                "encoding",
                Formats.encoding(pipe.draft, pipe.dice))
            + in("file", tags("name", "unused", "fast_dump", !pipe.lazy && pipe.dice.percent(20)))
            + fields(listed, field -> tags("name", pipe.spell(field), "type", field.type()))
            + in(
                "ConcatFields",
                tags("targetFieldName", pipe.append(Domain.WORD), "targetFieldLength", 0)
                    + tags("removeSelectedFields", removes)));
  }
}
