package flowopt.ordering;

import java.util.Arrays;

/** A legal order of all tasks, and what is known about it. */
public final class Solution {
  private final int[] order;
  private final double cost;
  private final boolean proven;
  private final boolean stopped;

  public Solution(int[] order, double cost, boolean proven, boolean stopped) {
    this.order = order;
    this.cost = cost;
    this.proven = proven;
    this.stopped = stopped;
  }

  public int[] order() {
    return order.clone();
  }

  public double cost() {
    return cost;
  }

  /** Whether no legal order is cheaper by more than rounding. */
  public boolean proven() {
    return proven;
  }

  /** Whether the time limit or an interrupt ended the search early. */
  public boolean stopped() {
    return stopped;
  }

  @Override
  public String toString() {
    return Arrays.toString(order) + " at " + cost + (proven ? ", proven" : ", not proven");
  }
}
