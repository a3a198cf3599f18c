package flowopt.analysis;

import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Why something may not move, and the assertion that would lift this reason, if there is one. */
public final class Objection {
  public static final String COULD_HANG =
      "the streams around it split and rejoin, and could then hang";

  private final String reason;
  private final @Nullable Assertion release;

  private Objection(String reason, @Nullable Assertion release) {
    this.reason = reason;
    this.release = release;
  }

  public static Optional<Objection> because(String reason) {
    return Optional.of(new Objection(reason, null));
  }

  public static Optional<Objection> unless(Step step, AssertedFact fact, String reason) {
    return Optional.of(new Objection(reason, new Assertion(step.name(), fact)));
  }

  public static Optional<Objection> spills(StepFacts sort, double expectedRows) {
    OptionalLong buffer = sort.sortBuffer();
    String why =
        buffer.isPresent()
            ? String.format(
                Locale.ROOT,
                "holds %,d rows of the %,.0f expected",
                buffer.getAsLong(),
                expectedRows)
            : "has no fixed buffer size";
    return unless(
        sort.step(),
        AssertedFact.TIES_DO_NOT_MATTER,
        sort.step() + " " + why + ", and reorders ties when it spills");
  }

  public static Optional<Objection> tiesDecide(Step sort) {
    return unless(
        sort,
        AssertedFact.TIES_DO_NOT_MATTER,
        sort + " reorders ties when it spills, and their order may decide which values survive");
  }

  public static Optional<Objection> widens(Step sort, String fields) {
    return unless(
        sort,
        AssertedFact.FITS_IN_MEMORY,
        sort + " would also hold " + fields + " in memory for each of its rows");
  }

  public static Optional<Objection> unsorted(Step group) {
    return because(
        "the input of "
            + group
            + " is not known to be sorted, so dropping rows could join its runs");
  }

  public static Optional<Objection> racesWithWriter(Step lookup, String cause) {
    return unless(
        lookup,
        AssertedFact.TABLE_IS_STABLE,
        cause + " while the flow writes to a database, which " + lookup + " may see");
  }

  /** The same hold, with words ahead of its reason. */
  public Objection prefixed(String words) {
    return new Objection(words + reason, release);
  }

  public String reason() {
    return reason;
  }

  public Optional<Assertion> release() {
    return Optional.ofNullable(release);
  }

  @Override
  public String toString() {
    return reason;
  }
}
