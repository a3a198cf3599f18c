package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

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

  /** The fields that the row hashes leave out. */
  private final Set<String> leftOut;

  private final boolean[] counts;
  private final long[] columnSums;
  private long[] rowHashes = new long[16];
  private int[] fieldHashes = new int[16];
  private int rows;
  private int fields;

  public RowDigest(
      String to, List<String> names, List<Map<String, String>> formats, Set<String> leftOut) {
    this.to = to;
    this.names = new ArrayList<>(names);
    this.formats = new ArrayList<>(formats);
    this.leftOut = new HashSet<>(leftOut);
    columnSums = new long[names.size()];
    counts = new boolean[names.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = !leftOut.contains(names.get(i));
    }
  }

  /** Adds a row, given the hash of each of its values. */
  public void add(long[] values) {
    boolean remember = fields + values.length <= FIELD_BUDGET;
    if (remember && fields + values.length > fieldHashes.length) {
      fieldHashes = Arrays.copyOf(fieldHashes, 2 * (fields + values.length));
    }
    long hash = 0;
    for (int i = 0; i < values.length; i++) {
      // With a field left out, only the bits that are remembered count, as in without().
      long value = leftOut.isEmpty() ? values[i] : Long.hashCode(values[i]);
      hash = counts[i] ? Hashes.chain(hash, value) : hash;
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

  public boolean canLeaveOut(Set<String> varying) {
    return leftOut.equals(varying) || remembersEveryValue();
  }

  /** A digest to compare, in which these fields make no difference. See {@link #canLeaveOut}. */
  public RowDigest without(Set<String> varying) {
    if (varying.isEmpty()) {
      return this;
    }
    RowDigest rest = new RowDigest(to, names, formats, varying);
    rest.rows = rows;
    rest.fields = fields;
    rest.fieldHashes = fieldHashes;
    rest.rowHashes = rowHashes;
    Arrays.setAll(rest.columnSums, i -> rest.counts[i] ? columnSums[i] : 0);
    if (!leftOut.equals(varying)) {
      rest.rowHashes = IntStream.range(0, rows).mapToLong(rest::hashOfRemembered).toArray();
    }
    return rest;
  }

  private long hashOfRemembered(int row) {
    long hash = 0;
    for (int i = 0; i < counts.length; i++) {
      hash = counts[i] ? Hashes.chain(hash, fieldHash(row, i)) : hash;
    }
    return hash;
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

  /** A hash of the field's values that ignores their order. */
  public long sumOf(String field) {
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equals(field))
        .mapToLong(i -> columnSums[i])
        .sum();
  }

  public boolean counts(int column) {
    return counts[column];
  }

  public boolean remembersEveryValue() {
    return remembersFieldsOf(rows - 1);
  }

  public boolean remembersFieldsOf(int row) {
    return (row + 1L) * names.size() <= fields;
  }

  public int fieldHash(int row, int column) {
    return fieldHashes[row * names.size() + column];
  }
}
