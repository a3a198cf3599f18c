package flowopt.adaptive;

import java.util.Arrays;

/** The latest profiles, each with the number of rows that it stands for. */
public final class ProfileWindow {
  private final long[] profiles;
  private final long[] tried;
  private final double[] weights;
  private int size;
  private int next;

  public ProfileWindow(int capacity) {
    profiles = new long[capacity];
    tried = new long[capacity];
    weights = new double[capacity];
  }

  /**
   * Returns the profile that this one pushed out, or one with no bits if there was room.
   *
   * @param filters those that were tried on the row. The profile has no bit of any other.
   */
  public long add(long profile, long filters, double weight) {
    long expired = size == profiles.length ? profiles[next] : 0;
    profiles[next] = profile;
    tried[next] = filters;
    weights[next] = weight;
    next = (next + 1) % profiles.length;
    size = Math.min(size + 1, profiles.length);
    return expired;
  }

  /** For a row on which every filter was tried. */
  public long add(long profile) {
    return add(profile, -1L, 1);
  }

  /**
   * Scales the weights so that the profiles end where all rows did. An order chosen on a sample
   * owes some of its merit to luck, and this takes the luck out again.
   *
   * @param counted the rows that ended at each position of the order
   */
  public void calibrate(int[] order, long[] counted) {
    int[] positions = new int[size];
    double[] weightAt = new double[counted.length];
    int[] profilesAt = new int[counted.length];
    for (int i = 0; i < size; i++) {
      positions[i] = Sampling.end(order, profiles[i]);
      weightAt[positions[i]] += weights[i];
      profilesAt[positions[i]]++;
    }
    double rowsPerWeight = Arrays.stream(counted).sum() / Arrays.stream(weightAt).sum();
    for (int i = 0; i < size; i++) {
      int position = positions[i];
      // Where few rows were counted, the profiles are evidence as good as the count.
      weights[i] *=
          (counted[position] + profilesAt[position])
              / (rowsPerWeight * weightAt[position] + profilesAt[position]);
    }
  }

  public void clear() {
    size = 0;
    next = 0;
  }

  public int size() {
    return size;
  }

  /** The index says nothing about age. */
  public long profile(int index) {
    return profiles[index];
  }

  public long tried(int index) {
    return tried[index];
  }

  public double weight(int index) {
    return weights[index];
  }
}
