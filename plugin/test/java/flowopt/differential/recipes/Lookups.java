package flowopt.differential.recipes;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.Xml;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import java.util.ArrayList;
import java.util.List;

/** Steps that read a second stream whole before their main rows. */
final class Lookups {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(12, Lookups::inOtherSource),
          new Recipe(3, Lookups::inOwnRows),
          new Recipe(1, Lookups::fuzzy));

  private Lookups() {}

  static void inOtherSource(Pipe pipe) {
    Field key = pipe.any();
    Domain domain = key.domain();
    if (pipe.dice.percent(10) && (domain == Domain.DIGITS || domain.isNumeric())) {
      pipe.guard();
      domain = Domain.WHOLE;
    }
    Field theirs = new Field("wanted", domain);
    List<Field> values = new ArrayList<>();
    for (String name : List.of("found", "more").subList(0, pipe.dice.oneOf(1, 2, 2))) {
      values.add(
          new Field(
              name, pipe.dice.oneOf(Domain.WORD, Domain.WHOLE, pipe.dice.oneOf(Domain.values()))));
    }
    List<Field> columns = new ArrayList<>(values);
    columns.add(0, theirs);
    int rows = pipe.draft.dice.percent(3) ? 0 : pipe.draft.dice.between(4, 12);
    Dice dice = new Dice(pipe.dice.seed());
    Pipe info =
        pipe.draft.has(Quirk.CARELESS_LOOKUPS) && dice.percent(50)
            ? Sources.lazy(pipe.draft, dice, columns, rows)
            : Sources.of(pipe.draft, dice, columns, rows);
    if (pipe.dice.percent(pipe.draft.has(Quirk.WATCHERS) ? 70 : 10)) {
      Targets.end(Branches.copy(info));
    }
    lookUp(pipe, key, info, theirs, pipe.dice.percent(15) ? columns : values);
  }

  /** The streams split and rejoin, which hangs unless the main rows find room on the way. */
  private static void inOwnRows(Pipe pipe) {
    if (!pipe.ordered) {
      return;
    }
    Pipe info = Branches.copy(pipe);
    info.grow(pipe.dice.between(0, 1));
    if (pipe.dice.percent(50)) {
      Filters.any(info);
    }
    Branches.makeRoom(pipe);
    pipe.grow(pipe.dice.between(0, 2));
    Field theirs = info.any();
    List<Field> keys = pipe.fields.stream().filter(f -> f.domain() == theirs.domain()).toList();
    if (keys.isEmpty() || !info.ordered) {
      Targets.end(info);
    } else {
      lookUp(pipe, pipe.dice.pick(keys), info, theirs, info.some(2));
    }
  }

  private static void lookUp(Pipe pipe, Field key, Pipe info, Field theirs, List<Field> values) {
    Dice dice = pipe.dice;
    boolean careless = pipe.draft.has(Quirk.CARELESS_LOOKUPS);
    int width = pipe.fields.size();
    String keys = in("key", tags("name", pipe.spell(key), "field", theirs.name()));
    String list =
        Xml.each(
            values,
            "value",
            value -> {
              // Whatever reads the default of a lazy field fails, and mostly the first is read.
              int lazyChance = value.equals(values.get(0)) ? (careless ? 10 : 0) : 70;
              boolean fallback =
                  value.domain() != Domain.DAY && dice.percent(info.lazy ? lazyChance : 30);
              boolean untyped = careless && !fallback && dice.percent(50);
              return tags("name", value.name(), "rename", pipe.append(value.domain()))
                  + tags("type", untyped ? "None" : value.type())
                  + tags("default", fallback ? pipe.valueOf(value) : "");
            });
    pipe.add(
        "StreamLookup",
        tags("from", info.last.name, "preserve_memory", dice.percent(50))
            + tags("sorted_list", dice.percent(20), "integer_pair", false)
            + in("lookup", keys + list),
        info);
    if (info.lazy && dice.percent(85)) {
      pipe.forget(List.copyOf(pipe.fields.subList(width + 1, pipe.fields.size())));
    }
  }

  /** One candidate only, since Kettle breaks ties by memory address. */
  private static void fuzzy(Pipe pipe) {
    pipe.with(
        Domain::isText,
        text -> {
          List<Field> columns = List.of(new Field("wanted", Domain.WORD));
          Pipe info = Sources.of(pipe.draft, new Dice(pipe.dice.seed()), columns, 1);
          pipe.add(
              "FuzzyMatch",
              tags("from", info.last.name, "lookupfield", "wanted", "mainstreamfield", text.name())
                  + tags("algorithm", "levenshtein", "minimalValue", 0, "maximalValue", 3)
                  + tags("closervalue", true, "outputmatchfield", pipe.append(Domain.WORD)),
              info);
        });
  }
}
