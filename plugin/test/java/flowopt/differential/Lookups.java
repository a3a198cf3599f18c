package flowopt.differential;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import java.util.List;

/** Steps that read a second stream whole before their main rows. */
final class Lookups {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(12, pipe -> inOtherSource(pipe, pipe.dice.oneOf(Domain.values()))),
          new Recipe(3, Lookups::inOwnRows),
          new Recipe(1, Lookups::fuzzy));

  private Lookups() {}

  static void inOtherSource(Pipe pipe, Domain fetched) {
    Field key = pipe.any();
    Domain domain = key.domain();
    if (pipe.dice.percent(10) && (domain == Domain.DIGITS || domain.isNumeric())) {
      pipe.guard();
      domain = Domain.WHOLE;
    }
    Field theirs = new Field("wanted", domain);
    Field value = new Field("found", fetched);
    int rows = pipe.draft.dice.percent(5) ? 0 : pipe.draft.dice.between(4, 12);
    Pipe info = Sources.of(pipe.draft, new Dice(pipe.dice.seed()), List.of(theirs, value), rows);
    lookUp(pipe, key, info, theirs, value);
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
      lookUp(pipe, pipe.dice.pick(keys), info, theirs, info.any());
    }
  }

  private static void lookUp(Pipe pipe, Field key, Pipe info, Field theirs, Field value) {
    Dice dice = pipe.dice;
    boolean fallback = !info.lazy && value.domain() != Domain.DAY && dice.percent(30);
    String entry =
        tags("name", value.name(), "rename", pipe.append(value.domain()), "type", value.type())
            + tags("default", fallback ? pipe.valueOf(value) : "");
    String more =
        value.equals(theirs) || dice.percent(70)
            ? ""
            : in(
                "value",
                tags(
                    "name",
                    theirs.name(),
                    "rename",
                    pipe.append(theirs.domain()),
                    "type",
                    theirs.type()));
    String keys = in("key", tags("name", pipe.spell(key), "field", theirs.name()));
    pipe.add(
        "StreamLookup",
        tags("from", info.last.name, "preserve_memory", dice.percent(50))
            + tags("sorted_list", dice.percent(20), "integer_pair", false)
            + in("lookup", keys + in("value", entry) + more),
        info);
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
