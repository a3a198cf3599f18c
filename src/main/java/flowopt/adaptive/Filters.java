package flowopt.adaptive;

/** Tests, numbered from 0, whose answers do not depend on which of them ran before. */
@FunctionalInterface
public interface Filters<R> {
  boolean passes(int filter, R row);
}
