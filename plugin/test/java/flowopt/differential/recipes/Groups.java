package flowopt.differential.recipes;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.AssertedFact;
import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import java.util.List;
import java.util.function.BiConsumer;

/** Sorts, and the steps that work on the rows of a key. A filter on the key often follows. */
public final class Groups {
  public static final String SCRATCH =
      tags("directory", "%%java.io.tmpdir%%", "prefix", "differential");

  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(10, Groups::sort),
          new Recipe(9, Groups::aggregate),
          byKey(4, Groups::memoryGroupBy),
          byKey(6, Groups::unique),
          byKey(3, Groups::uniqueByHash),
          byKey(5, Groups::analytic),
          byKey(2, Groups::denormalise),
          new Recipe(3, Groups::countPerKey),
          new Recipe(4, Groups::sortTwice),
          new Recipe(5, Groups::byDigits));

  public static final int ROOMY = 1_000_000;

  private static final int SPILLING = 10;

  private Groups() {}

  static void any(Pipe pipe) {
    pipe.dice.pick(RECIPES).action().accept(pipe);
  }

  /** A step that gives a result for each run of equal keys. */
  static void perKey(Pipe pipe) {
    BiConsumer<Pipe, List<Field>> step = pipe.dice.percent(50) ? Groups::analytic : Groups::groupBy;
    byKey(1, step).action().accept(pipe);
  }

  static void sort(Pipe pipe) {
    sort(pipe, pipe.some(2), pipe.dice.percent(15));
  }

  static void aggregate(Pipe pipe) {
    byKey(1, Groups::groupBy).action().accept(pipe);
  }

  private static Recipe byKey(int weight, BiConsumer<Pipe, List<Field>> action) {
    return new Recipe(
        weight,
        pipe -> {
          if (!pipe.ordered) {
            countPerKey(pipe);
            return;
          }
          List<Field> keys = pipe.some(pipe.dice.oneOf(1, 1, 2));
          if (pipe.dice.percent(80)) {
            sort(pipe, pipe.dice.percent(85) ? keys : pipe.dice.some(keys, 2), false);
          }
          action.accept(pipe, keys);
          followUp(pipe, keys);
        });
  }

  private static void followUp(Pipe pipe, List<Field> keys) {
    pipe.grow(pipe.dice.oneOf(0, 0, 0, 1));
    List<Field> left = keys.stream().filter(pipe.fields::contains).toList();
    if (!left.isEmpty() && pipe.dice.percent(60)) {
      Filters.on(pipe, left);
    }
  }

  private static void sort(Pipe pipe, List<Field> keys, boolean unique) {
    Dice dice = pipe.dice;
    addSort(
        pipe,
        unique && pipe.ordered,
        fields(
            keys,
            key ->
                tags("name", pipe.spell(key), "ascending", dice.percent(80))
                    + tags("case_sensitive", dice.percent(75), "presorted", false)
                    + tags("collator_enabled", dice.percent(5), "collator_strength", 0)));
  }

  /** Drops the repeats of a source whose rows with one first field are copies. */
  static Pipe dropCopies(Pipe pipe) {
    Field key = pipe.fields.get(0);
    ascending(pipe, key, true);
    pipe.draft.vouch(
        pipe.add("Unique", field("name", key.name())), AssertedFact.IDENTICAL_DUPLICATES);
    return pipe;
  }

  /** By Spoon's defaults, on a source's text that has no letters and no blanks, so one spelling. */
  private static void byDigits(Pipe pipe) {
    boolean untouched =
        pipe.draft.nodes.stream()
            .allMatch(
                node ->
                    node.type.matches("DataGrid|CsvInput|FilterRows|Dummy|SortRows|Calculator"));
    pipe.find("digits")
        .filter(key -> pipe.ordered && untouched)
        .ifPresent(
            key -> {
              ascending(pipe, key, false);
              pipe.draft.vouch(pipe.last, AssertedFact.EXACT_KEYS);
              if (pipe.dice.percent(50)) {
                pipe.add("Unique", field("name", key.name(), "case_insensitive", false));
              } else {
                groupBy(pipe, List.of(key));
              }
              // A Group by without keys has none to vouch for, which does no harm.
              pipe.draft.vouch(pipe.last, AssertedFact.EXACT_KEYS);
              followUp(pipe, List.of(key));
            });
  }

  private static void sortTwice(Pipe pipe) {
    List<Field> keys = pipe.some(2);
    sort(pipe, keys, false);
    pipe.grow(pipe.dice.between(0, 1));
    if (pipe.fields.containsAll(keys)) {
      sort(pipe, pipe.dice.percent(70) ? keys.subList(0, 1) : keys, false);
    }
  }

  static void ascending(Pipe pipe, Field key, boolean caseSensitive) {
    addSort(
        pipe, false, field("name", key.name(), "ascending", true, "case_sensitive", caseSensitive));
  }

  /** The buffer is too small, just large enough for today, or far larger than any input. */
  private static void addSort(Pipe pipe, boolean unique, String keys) {
    int kind = pipe.draft.dice.between(1, 20);
    int size = kind == 1 ? SPILLING : kind <= 12 ? pipe.mostRows + 1 : ROOMY;
    pipe.draft.spills |= size == SPILLING;
    pipe.add("SortRows", SCRATCH + tags("sort_size", size, "unique_rows", unique) + keys);
  }

  private static String group(Pipe pipe, List<Field> keys) {
    return in("group", each(keys, "field", key -> tags("name", pipe.spell(key))));
  }

  private static void groupBy(Pipe pipe, List<Field> keys) {
    boolean allRows = pipe.dice.percent(20);
    List<Field> used = pipe.dice.percent(5) ? List.of() : keys;
    pipe.add(
        "GroupBy", SCRATCH + tags("all_rows", allRows) + aggregates(pipe, used, allRows, false));
  }

  private static void memoryGroupBy(Pipe pipe, List<Field> keys) {
    pipe.add("MemoryGroupBy", aggregates(pipe, keys, false, false));
    if (pipe.dice.percent(50)) {
      sort(pipe, keys, false);
    }
  }

  /** Its result is the same in any order of the rows, so it may follow streams that interleave. */
  static void countPerKey(Pipe pipe) {
    pipe.with(
        Domain.WHOLE::equals,
        key -> {
          ascending(pipe, key, true);
          pipe.add("GroupBy", SCRATCH + aggregates(pipe, List.of(key), false, true));
          pipe.ordered = true;
          followUp(pipe, List.of(key));
        });
  }

  private static String aggregates(Pipe pipe, List<Field> keys, boolean allRows, boolean counts) {
    Dice dice = pipe.dice;
    List<Field> subjects = dice.some(pipe.fields, 3);
    if (!allRows) {
      pipe.keepOnly(keys);
    }
    String list =
        fields(
            subjects,
            subject -> {
              String kind =
                  subject.domain().isNumeric() && dice.percent(50)
                      ? dice.word("SUM SUM AVERAGE MEDIAN")
                      : dice.word(
                          "MIN MAX FIRST LAST FIRST_INCL_NULL LAST_INCL_NULL CONCAT_COMMA"
                              + " COUNT_ALL COUNT_DISTINCT COUNT_ANY");
              kind = counts ? dice.word("COUNT_ALL COUNT_ANY") : kind;
              Domain domain = kind.startsWith("COUNT") ? Domain.WHOLE : subject.domain();
              domain = kind.equals("MEDIAN") ? Domain.REAL : domain;
              domain = kind.equals("CONCAT_COMMA") ? Domain.LIST : domain;
              return tags(
                  "aggregate", pipe.append(domain), "subject", subject.name(), "type", kind);
            });
    return tags("give_back_row", dice.percent(8)) + group(pipe, keys) + list;
  }

  private static void unique(Pipe pipe, List<Field> keys) {
    boolean counts = pipe.dice.percent(25);
    String list =
        fields(
            pipe.dice.percent(10) ? List.<Field>of() : keys,
            key -> tags("name", pipe.spell(key), "case_insensitive", pipe.dice.percent(25)));
    pipe.add(
        "Unique",
        tags("count_rows", counts, "count_field", counts ? pipe.append(Domain.WHOLE) : "") + list);
  }

  private static void uniqueByHash(Pipe pipe, List<Field> keys) {
    pipe.add(
        "UniqueRowsByHashSet",
        tags("store_values", pipe.dice.percent(80))
            + fields(keys, key -> tags("name", pipe.spell(key))));
  }

  private static void analytic(Pipe pipe, List<Field> keys) {
    Field subject = pipe.any();
    String entry =
        tags("aggregate", pipe.append(subject.domain()), "subject", subject.name())
            + tags("type", pipe.dice.word("LEAD LAG"), "valuefield", 1);
    pipe.add("AnalyticQuery", group(pipe, keys) + in("fields/field", entry));
  }

  private static void denormalise(Pipe pipe, List<Field> keys) {
    List<Field> others = pipe.dice.shuffled(pipe.fields);
    others.removeAll(keys);
    if (others.size() < 2) {
      return;
    }
    Field kind = others.get(0);
    Field value = others.get(1);
    pipe.remove(kind);
    pipe.remove(value);
    String entry =
        tags("field_name", value.name(), "key_value", pipe.valueOf(kind))
            + tags("target_name", pipe.append(value.domain()), "target_type", value.type())
            + tags("target_aggregation_type", pipe.dice.word("- - MIN MAX"));
    pipe.add(
        "Denormaliser",
        tags("key_field", kind.name()) + group(pipe, keys) + in("fields/field", entry));
  }
}
