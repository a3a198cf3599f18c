package flowopt.plugin.engine;

/** About how much of the heap a row takes. It errs upwards, since rows may share their values. */
final class RowBytes {
  private static final int ARRAY = 16;
  private static final int REFERENCE = 4;
  private static final int VALUE = 24;

  private RowBytes() {}

  static long of(Object[] row) {
    long bytes = ARRAY + (long) REFERENCE * row.length;
    for (Object value : row) {
      if (value instanceof String) {
        bytes += VALUE + ARRAY + 2L * ((String) value).length();
      } else if (value instanceof byte[]) {
        bytes += ARRAY + ((byte[]) value).length;
      } else if (value != null) {
        bytes += VALUE;
      }
    }
    return bytes;
  }
}
