package flowopt.adaptive;

import java.util.function.IntPredicate;

/** The working part of a policy. It is shown a row now and then, and may change the lineup. */
public interface Reorderer {
  /** Never looks, and never reorders. */
  Reorderer NONE =
      new Reorderer() {
        @Override
        public int nextVisit() {
          return Integer.MAX_VALUE;
        }

        @Override
        public boolean timesVisit() {
          return false;
        }

        @Override
        public void visit(int position, IntPredicate drops) {}
      };

  /** Picks the next row to visit: 1 is the very next. */
  int nextVisit();

  /** Whether the filters that the picked row meets are to be timed. */
  boolean timesVisit();

  /**
   * Shows the picked row after its fate is settled.
   *
   * @param position where it was dropped, or the number of filters if it passed
   * @param drops evaluates one more filter on it
   */
  void visit(int position, IntPredicate drops);
}
