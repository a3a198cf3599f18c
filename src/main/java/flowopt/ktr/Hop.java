package flowopt.ktr;

/** An enabled hop between two steps of one flow. Hops are compared by identity. */
public final class Hop {
  private final Step from;
  private final Step to;
  final Element xml;

  Hop(Step from, Step to, Element xml) {
    this.from = from;
    this.to = to;
    this.xml = xml;
  }

  public Step from() {
    return from;
  }

  public Step to() {
    return to;
  }

  @Override
  public String toString() {
    return from.name() + " > " + to.name();
  }
}
