package flowopt.differential.recipes;

import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.AssertedFact;
import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import java.util.ArrayList;
import java.util.List;

/** Ways in which streams meet. A filter often follows, so that it has somewhere to go. */
final class Joins {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(12, Joins::mergeJoin),
          new Recipe(6, pipe -> unite(pipe, Branches.split(pipe))),
          new Recipe(5, Joins::joinOnUniqueKey),
          new Recipe(1, Joins::product),
          new Recipe(1, Joins::sortedMerge));

  private Joins() {}

  /** One source, or two of one layout that meet. */
  static Pipe start(Draft draft) {
    long layout = draft.dice.seed();
    if (draft.dice.percent(5)) {
      return Groups.dropCopies(Sources.repeating(draft, new Dice(layout)));
    }
    Pipe pipe = Sources.main(draft, new Dice(layout));
    int opening = draft.dice.between(1, 100);
    if (opening <= 14) {
      unite(pipe, Sources.main(draft, new Dice(layout)));
    } else if (opening <= 20) {
      // The rule for this looks at a source's own fields, which later steps often blur.
      joinOnUniqueKey(pipe);
    } else if (pipe.last.type.equals("RowsFromResult") && opening > 50) {
      // Without rows these ask for the declared fields, which a caller's may lack.
      Groups.perKey(pipe);
    } else if (opening <= (draft.has(Quirk.TRIMS) ? 50 : 28)) {
      mergeJoin(pipe);
    } else if (opening <= 80) {
      Overtakes.tempt(pipe);
    } else if (opening <= 92) {
      Groups.any(pipe);
    } else if (pipe.lazy) {
      pipe.with(Domain::isNumeric, number -> Filters.keep(pipe, Conditions.range(pipe, number)));
    }
    return pipe;
  }

  private static void unite(Pipe pipe, Pipe twin) {
    boolean split = pipe.last == twin.last;
    pipe.growWith(twin, pipe.dice.between(split ? 1 : 0, 2));
    boolean appends = pipe.dice.percent(55);
    if (appends && split) {
      Branches.makeRoom(twin);
    }
    if (twin.last == pipe.last || pipe.dice.percent(25)) {
      Filters.keep(twin, Conditions.over(twin, twin.fields));
    }
    pipe.ordered &= twin.ordered && appends;
    pipe.mostRows += twin.mostRows;
    if (appends) {
      pipe.add("Append", tags("head_name", pipe.last.name, "tail_name", twin.last.name), twin);
    } else if (pipe.dice.percent(50)) {
      pipe.add("Dummy", "", twin);
    } else {
      pipe.add("FilterRows", in("compare/condition", Conditions.over(pipe, pipe.fields)), twin);
    }
    followUp(pipe, pipe.fields);
  }

  private static void followUp(Pipe pipe, List<Field> fields) {
    List<Field> wanted = new ArrayList<>(fields);
    pipe.grow(pipe.dice.oneOf(0, 0, 1));
    wanted.retainAll(pipe.fields);
    if (!wanted.isEmpty() && pipe.dice.percent(75)) {
      Filters.on(pipe, wanted);
    }
  }

  private static Pipe partner(Pipe pipe, Field key, int rows) {
    List<Field> columns = new ArrayList<>(List.of(key));
    for (Domain domain : List.of(Domain.WORD, pipe.dice.oneOf(Domain.values()))) {
      boolean clashes =
          columns.size() == 1 && !key.name().equals("region") && pipe.dice.percent(15);
      columns.add(new Field(clashes ? "region" : pipe.freeName(), domain));
    }
    return Sources.of(pipe.draft, new Dice(pipe.dice.seed()), columns, rows);
  }

  private static void mergeJoin(Pipe pipe) {
    Dice dice = pipe.dice;
    int rows = 7;
    boolean self = dice.percent(12);
    if (!pipe.ordered || !pipe.multiply(self ? Math.max(1, pipe.mostRows / 4) : rows + 1)) {
      return;
    }
    Field key = pipe.any();
    Field theirs = self || dice.percent(40) ? key : key.named(pipe.freeName());
    Pipe other = self ? Branches.copy(pipe) : partner(pipe, theirs, rows);
    // A join with itself can square its rows.
    pipe.mostRows *= self ? 8 : 1;
    pipe.draft.growth = self ? 2 : pipe.draft.growth;
    boolean caseSensitive = dice.percent(60);
    for (Pipe side : List.of(pipe, other)) {
      if (self || dice.percent(93)) {
        Groups.ascending(side, side == pipe ? key : theirs, caseSensitive);
      }
      if (dice.percent(25)) {
        Computations.calculator(side);
      }
    }
    boolean flipped = dice.percent(30);
    Pipe left = flipped ? other : pipe;
    Pipe right = flipped ? pipe : other;
    String kind = dice.oneOf("INNER", "INNER", "LEFT OUTER", "RIGHT OUTER", "FULL OUTER");
    String settings = settings(kind, left, flipped ? theirs : key, right, flipped ? key : theirs);
    List<Field> joined = new ArrayList<>(left.fields);
    int width = joined.size();
    joined.addAll(right.fields);
    pipe.fields.clear();
    joined.forEach(pipe::append);
    pipe.lazy |= other.lazy;
    pipe.add("MergeJoin", settings, other);
    followUp(
        pipe,
        dice.oneOf(
            pipe.fields, pipe.fields.subList(0, width), pipe.fields.subList(width, joined.size())));
  }

  /** Often a second join follows, on the value that the first has fetched. */
  private static void joinOnUniqueKey(Pipe pipe) {
    pipe.with(
        domain ->
            pipe.ordered
                && (domain == Domain.WORD || domain == Domain.WHOLE || domain == Domain.DIGITS),
        key -> {
          Field value = joinOnUniqueKey(pipe, key);
          if (value.domain() == Domain.WHOLE || value.domain() == Domain.WORD) {
            joinOnUniqueKey(pipe, value);
            // Then nothing sees the order, and the sorts between the lookups can go.
            Groups.countPerKey(pipe);
          }
        });
  }

  private static Field joinOnUniqueKey(Pipe pipe, Field key) {
    Field theirs = key.named(pipe.freeName());
    Field value =
        new Field(
            pipe.freeName(),
            pipe.dice.percent(40) ? Domain.WHOLE : pipe.dice.oneOf(Domain.values()));
    // Digits have one case.
    boolean exact = key.domain() == Domain.DIGITS;
    String keys =
        exact ? "7 12 007" : key.domain().isText() ? "west north SOUTH east" : "10 1 3 0 2";
    Pipe other =
        Sources.keyed(
            pipe.draft,
            new Dice(pipe.dice.seed()),
            List.of(theirs, value),
            List.of(keys.split(" ")));
    Groups.ascending(pipe, key, !exact);
    Groups.ascending(other, theirs, !exact);
    String settings = settings(pipe.dice.oneOf("INNER", "LEFT OUTER"), pipe, key, other, theirs);
    other.fields.forEach(pipe::append);
    pipe.lazy |= other.lazy;
    Draft.Node join = pipe.add("MergeJoin", settings, other);
    pipe.draft.vouch(join, AssertedFact.ONE_ROW_PER_KEY);
    if (exact) {
      pipe.draft.vouch(join, AssertedFact.EXACT_KEYS);
    }
    return value;
  }

  private static String settings(
      String kind, Pipe left, Field leftKey, Pipe right, Field rightKey) {
    return tags("join_type", kind, "step1", left.last.name, "step2", right.last.name)
        + in("keys_1", tags("key", leftKey.name()))
        + in("keys_2", tags("key", rightKey.name()));
  }

  private static void product(Pipe pipe) {
    int rows = 2;
    if (pipe.multiply(rows)) {
      Pipe other = partner(pipe, new Field(pipe.freeName(), Domain.WHOLE), rows);
      other.fields.forEach(pipe::append);
      pipe.lazy |= other.lazy;
      String main = tags("main", pipe.last.name, "cache_size", 500);
      String condition = in("compare/condition", Conditions.over(pipe, pipe.fields));
      pipe.add("JoinRows", Groups.SCRATCH + main + condition, other);
    }
  }

  private static void sortedMerge(Pipe pipe) {
    if (pipe.ordered && pipe.multiply(2)) {
      Field key = pipe.any();
      Pipe other = Branches.split(pipe);
      Groups.ascending(pipe, key, true);
      Groups.ascending(other, key, true);
      pipe.add("SortedMerge", field("name", key.name(), "ascending", true), other);
      followUp(pipe, pipe.fields);
    }
  }
}
