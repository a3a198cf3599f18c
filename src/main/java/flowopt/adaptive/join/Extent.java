package flowopt.adaptive.join;

/** How much of a stream a sliding window holds. */
public final class Extent {
  private static final long ANY_AGE = -1;

  private final long rows;

  /** Unsigned, as the distance between two times can exceed a long. */
  private final long age;

  private Extent(long rows, long age) {
    this.rows = rows;
    this.age = age;
  }

  /** The latest rows. */
  public static Extent ofRows(long rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("a window of " + rows + " rows");
    }
    return new Extent(rows, ANY_AGE);
  }

  /** The rows that are at most this much older than the arriving one. */
  public static Extent ofTime(long age) {
    if (age < 0) {
      throw new IllegalArgumentException("a window of time " + age);
    }
    return new Extent(Long.MAX_VALUE, age);
  }

  boolean isTimed() {
    return age != ANY_AGE;
  }

  boolean holdsRows(long count) {
    return count <= rows;
  }

  boolean holdsTime(long time, long now) {
    return Long.compareUnsigned(now - time, age) <= 0;
  }
}
