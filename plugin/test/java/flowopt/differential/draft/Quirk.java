package flowopt.differential.draft;

/** A habit of a flow's author. Few flows have it, but those show it in many steps, which meet. */
public enum Quirk {
  /** Files and fields in other encodings than UTF-8. */
  ENCODINGS(20),
  /** Fields with decimal and grouping marks of their own. */
  SYMBOLS(20),
  /** Text with blanks around it, which is trimmed on one side or both. */
  TRIMS(30),
  /** Dates with a zone and a locale of their own. */
  ZONES(20),
  /** Lookups with no type for a value, and in lazy rows. */
  CARELESS_LOOKUPS(40),
  /** Sources that are mostly queries, whose values have the driver's classes. */
  QUERIES(20),
  /** Conditions that drop most rows, so that later steps often get none. */
  PICKY_FILTERS(25),
  /** Filters that send the rows which they drop to the same step. */
  SHARED_BINS(30),
  DISABLED_HOPS(12),
  /** A step or a log table that records other steps' counters. */
  WATCHERS(20),
  /** Not in the file: it is an option of the run. */
  SAFE_MODE(35);

  public final int percent;

  Quirk(int percent) {
    this.percent = percent;
  }
}
