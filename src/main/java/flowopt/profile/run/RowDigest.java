package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Hashes of the rows that passed between two step copies. It holds no value. */
public final class RowDigest implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Single fields are remembered up to this count, 16 MB; whole rows and columns always. */
  static final int FIELD_BUDGET = 4 << 20;

  /** The step that read the rows. */
  public final String to;

  public final List<String> names;

  /** Per column, its type and format settings by name. Empty when no row came. */
  public final List<Map<String, String>> formats;

  private final long[] columnSums;
  private long[] rowHashes = new long[16];
  private int[] fieldHashes = new int[16];
  private int rows;
  private int fields;

  public RowDigest(String to, List<String> names, List<Map<String, String>> formats) {
    this.to = to;
    this.names = new ArrayList<>(names);
    this.formats = new ArrayList<>(formats);
    this.columnSums = new long[names.size()];
  }

  /** Adds a row, given the hash of each of its values. */
  public void add(long[] values) {
    boolean remember = fields + values.length <= FIELD_BUDGET;
    if (remember && fields + values.length > fieldHashes.length) {
      fieldHashes = Arrays.copyOf(fieldHashes, 2 * (fields + values.length));
    }
    long hash = 0;
    for (int i = 0; i < values.length; i++) {
      hash = Hashes.chain(hash, values[i]);
      columnSums[i] += values[i];
      if (remember) {
        fieldHashes[fields++] = Long.hashCode(values[i]);
      }
    }
    if (rows == rowHashes.length) {
      rowHashes = Arrays.copyOf(rowHashes, 2 * rows);
    }
    rowHashes[rows++] = hash;
  }

  /** Drops spare capacity before the digest is sent. */
  public RowDigest trimmed() {
    rowHashes = Arrays.copyOf(rowHashes, Math.max(1, rows));
    fieldHashes = Arrays.copyOf(fieldHashes, fields);
    return this;
  }

  public int rows() {
    return rows;
  }

  public long rowHash(int row) {
    return rowHashes[row];
  }

  /** A hash of the column's values that ignores their order. */
  public long columnSum(int column) {
    return columnSums[column];
  }

  public boolean remembersFieldsOf(int row) {
    return (row + 1L) * names.size() <= fields;
  }

  public int fieldHash(int row, int column) {
    return fieldHashes[row * names.size() + column];
  }
}
