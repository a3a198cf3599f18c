package flowopt.differential.recipes;

import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.Xml;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Select values with each of its tabs, and two steps that multiply rows. */
final class Reshapes {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(8, Reshapes::select),
          new Recipe(3, Reshapes::remove),
          new Recipe(7, Reshapes::changeMetadata),
          new Recipe(2, Reshapes::normalise),
          new Recipe(3, Reshapes::cloneRows));

  private Reshapes() {}

  /** Keeps these fields, as they are. */
  static void pick(Pipe pipe, List<Field> kept) {
    pipe.keepOnly(kept);
    pipe.add(
        "SelectValues",
        Xml.fields(kept, field -> tags("name", field.name(), "length", -2, "precision", -2)));
  }

  static void select(Pipe pipe) {
    Dice dice = pipe.dice;
    boolean keepsRest = dice.percent(20);
    List<Field> listed = dice.shuffled(pipe.fields);
    Field first = pipe.any();
    listed.removeIf(field -> !field.equals(first) && dice.percent(keepsRest ? 70 : 20));
    List<Field> rest = new ArrayList<>(pipe.fields);
    rest.removeAll(listed);
    rest.sort(Comparator.comparing(Field::name));
    List<Field> result = new ArrayList<>();
    StringBuilder entries = new StringBuilder();
    boolean swaps = listed.size() > 1 && dice.percent(10);
    if (dice.percent(8)) {
      listed.add(first);
    }
    for (int i = 0; i < listed.size(); i++) {
      Field field = listed.get(i);
      boolean again = listed.indexOf(field) < i;
      String name = again || dice.percent(15) ? pipe.freeName() : field.name();
      name = swaps && i < 2 ? listed.get(1 - i).name() : name;
      result.add(field.named(name));
      entries.append(
          in(
              "field",
              tags("name", pipe.spell(field), "rename", name.equals(field.name()) ? "" : name)
                  + tags("length", dice.percent(4) ? 7 : -2, "precision", -2)));
    }
    result.addAll(keepsRest ? rest : List.of());
    pipe.keepOnly(result);
    pipe.add("SelectValues", in("fields", entries + tags("select_unspecified", keepsRest)));
  }

  private static void remove(Pipe pipe) {
    if (pipe.fields.size() > 2) {
      Field field = pipe.any();
      pipe.remove(field);
      pipe.add("SelectValues", in("fields/remove", tags("name", pipe.spell(field))));
    }
  }

  static void changeMetadata(Pipe pipe) {
    Dice dice = pipe.dice;
    Field field = pipe.any();
    Domain domain = field.domain();
    if (domain == Domain.DIGITS && dice.percent(70)) {
      pipe.guard();
      domain = Domain.WHOLE;
    } else if (domain.isNumeric() && dice.percent(60)) {
      domain = dice.oneOf(Domain.DIGITS, Domain.WHOLE, Domain.REAL, Domain.DECIMAL);
    }
    change(pipe, field, new Field(dice.percent(35) ? pipe.freeName() : field.name(), domain));
  }

  static void change(Pipe pipe, Field from, Field to) {
    boolean same = from.domain() == to.domain();
    String mask = to.domain().isNumeric() && pipe.dice.percent(30) ? "00.0" : "";
    pipe.fields.add(pipe.fields.indexOf(from), to);
    pipe.remove(from);
    pipe.add(
        "SelectValues",
        in(
            "fields/meta",
            tags("name", pipe.spell(from), "rename", to.name(), "length", -2, "precision", -2)
                + tags("type", same && pipe.dice.percent(50) ? "-" : to.type())
                + tags("storage_type", same && pipe.dice.percent(50) ? "normal" : "")
                + tags("conversion_mask", mask)
                + Formats.metadata(pipe, from.domain(), to.domain())));
  }

  private static void normalise(Pipe pipe) {
    Field first = pipe.any();
    List<Field> sources = Stream.of(first, pipe.like(first)).distinct().toList();
    if (pipe.multiply(sources.size())) {
      String kind = pipe.append(Domain.WORD);
      String value = pipe.append(first.domain());
      sources.forEach(pipe::remove);
      pipe.add(
          "Normaliser",
          tags("typefield", kind)
              + fields(sources, f -> tags("name", f.name(), "value", f.name(), "norm", value)));
    }
  }

  private static void cloneRows(Pipe pipe) {
    if (pipe.multiply(2)) {
      boolean flags = pipe.dice.percent(50);
      boolean numbers = pipe.dice.percent(50);
      pipe.add(
          "CloneRow",
          tags("nrclones", 1, "addcloneflag", flags, "addclonenum", numbers)
              + tags("cloneflagfield", flags ? pipe.append(Domain.FLAG) : "")
              + tags("clonenumfield", numbers ? pipe.append(Domain.WHOLE) : ""));
      if (!flags && !numbers) {
        // Without a copy, a later step that edits in place races with the cloning.
        pipe.add("SelectValues", fields(pipe.fields, field -> tags("name", field.name())));
      }
    }
  }
}
