package flowopt.loads;

/**
 * What the test does while a load runs.
 *
 * @param row how many rows the first database step has read when it happens
 * @param packet for a cut, the number of the packet from then on that is lost
 */
record Event(Type type, int row, int packet) {
  static final Event NONE = new Event(Type.NONE, 0, 0);
  static final Event WATCH = new Event(Type.WATCH, 0, 0);

  enum Type {
    NONE,
    /** Another session reads the tables at every row. */
    WATCH,
    CUT,
    /** The stop request comes on the step's own thread, and so at an exact place. */
    STOP,
    STOP_FROM_OUTSIDE,
    SAFE_STOP;

    boolean stops() {
      return compareTo(STOP) >= 0;
    }
  }
}
