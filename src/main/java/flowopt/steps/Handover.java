package flowopt.steps;

/** What becomes of the objects in the fields that a step passes on. */
public enum Handover {
  /** They go on as they came. */
  UNTOUCHED,
  /** Each is copied, which fails on a value that is not of its field's type. */
  COPIED,
  /** The row is copied, which copies its Binary values and leaves its dates as they are. */
  ROW_COPIED,
  /** Some may be copied or written to disk and read back, by how many rows there are. */
  MAY_COPY
}
