package flowopt.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Something that a user may assert about a step. Nothing else loosens a derived constraint. */
public enum AssertedFact {
  NEVER_FAILS("never-fails", "no row makes it fail"),
  NO_SIDE_EFFECTS("no-side-effects", "it changes nothing outside the flow"),
  READS("reads", "it reads only the listed fields"),
  ADDS(
      "adds",
      "it turns each row into one row, from that row alone, and only adds the listed fields"),
  TABLE_IS_STABLE("table-is-stable", "its table does not change during a run"),
  ORDER_DOES_NOT_MATTER(
      "order-does-not-matter", "the order of its input rows does not matter to it"),
  TIES_DO_NOT_MATTER("ties-do-not-matter", "rows that it sorts equal may come in any order"),
  FITS_IN_MEMORY("fits-in-memory", "the rows, groups or results that it keeps fit in memory"),
  ONE_ROW_PER_KEY(
      "one-row-per-key",
      "its second input or its table has rows, one for each key, and no key is null or empty"),
  EXACT_KEYS(
      "exact-keys",
      "keys that it finds equal are identical, and do not differ in case, padding or the like"),
  IDENTICAL_DUPLICATES("identical-duplicates", "its rows with equal keys are equal in every field"),
  CLEAN_INPUT("clean-input", "every value in its file is valid for its field"),
  EXACT_FORMAT(
      "exact-format", "every value in its file is spelt just as its field's format writes it"),
  ALWAYS_MATCHES("always-matches", "its regular expression matches the text of every row"),
  TARGET("target", "something outside the flow reads its rows");

  private final String id;
  private final String meaning;

  AssertedFact(String id, String meaning) {
    this.id = id;
    this.meaning = meaning;
  }

  public static Optional<AssertedFact> withId(String id) {
    for (AssertedFact fact : values()) {
      if (fact.id.equalsIgnoreCase(id)) {
        return Optional.of(fact);
      }
    }
    return Optional.empty();
  }

  /** The facts that can make a difference, and so are worth offering. */
  public static List<AssertedFact> offered() {
    return Arrays.stream(values()).filter(AssertedFact::isNeeded).collect(Collectors.toList());
  }

  /** False for a fact that no rewrite asks for, and that is only read because files hold it. */
  public boolean isNeeded() {
    return this != EXACT_FORMAT && this != ALWAYS_MATCHES;
  }

  /** The word on the command line and in a .ktr. */
  public String id() {
    return id;
  }

  public String meaning() {
    return meaning;
  }

  /** Whether it is written with a list, as in {@code reads:id,name}. */
  public boolean takesFields() {
    return this == READS || this == ADDS;
  }
}
