package flowopt.ktr;

/** One step of a flow: what all step types share, and the XML that holds the rest. */
public final class Step {
  private final Element xml;
  private final String name;
  private final String key;
  private final String type;
  private final int x;
  private final int y;
  private final boolean spreadOut;
  private final String copies;

  public Step(Element xml) {
    this.xml = xml;
    name = xml.text("name");
    key = Names.key(name);
    type = xml.text("type");
    x = xml.number("GUI/xloc", 0);
    y = xml.number("GUI/yloc", 0);
    spreadOut = isSpreadOut(xml);
    copies = xml.text("copies");
  }

  /** A new step with one copy and the given settings, at the canvas's corner. */
  public static Step create(String name, String type, Element... settings) {
    Element xml =
        Element.of("step")
            .with("name", name)
            .with("type", type)
            .with("distribute", "Y")
            .with("copies", "1")
            .with("partitioning/method", "none");
    for (Element setting : settings) {
      xml = xml.add(setting);
    }
    return new Step(xml.with("GUI/xloc", "0").with("GUI/yloc", "0").with("GUI/draw", "Y"));
  }

  public Element xml() {
    return xml;
  }

  public String name() {
    return name;
  }

  /** The name as a map key, which stays the same when the step's settings change. */
  public String key() {
    return key;
  }

  /** The type id as written. Kettle ignores its case. */
  public String type() {
    return type;
  }

  public boolean is(String typeId) {
    return type.equalsIgnoreCase(typeId);
  }

  /** Whether rows are dealt to several outputs in turn, rather than copied to each. */
  public boolean distributes() {
    return xml.flagOrOn("distribute");
  }

  /** Whether the step is partitioned, clustered, remote, or deals its rows by a plugin. */
  public boolean isSpreadOut() {
    return spreadOut;
  }

  /** The number of copies as written, which may be a variable. */
  public String copies() {
    return copies;
  }

  private static boolean isSpreadOut(Element xml) {
    String method = xml.text("partitioning/method");
    return !(method.isEmpty() || method.equalsIgnoreCase("none"))
        || xml.find("target_step_partitioning/partitioning").isPresent()
        || !xml.text("cluster_schema").isEmpty()
        || !xml.text("custom_distribution").isEmpty()
        || xml.find("remotesteps/input/remotestep").isPresent()
        || xml.find("remotesteps/output/remotestep").isPresent();
  }

  public int x() {
    return x;
  }

  public int y() {
    return y;
  }

  public Step at(int x, int y) {
    return x == x() && y == y()
        ? this
        : new Step(xml.with("GUI/xloc", Integer.toString(x)).with("GUI/yloc", Integer.toString(y)));
  }

  public Step inCopies(int count) {
    return new Step(xml.with("copies", Integer.toString(count)));
  }

  /** This step, dealing its rows to its outputs in turn or else copying them to each. */
  public Step distributing(boolean inTurn) {
    return inTurn == distributes() ? this : new Step(xml.with("distribute", inTurn ? "Y" : "N"));
  }

  /** A new step with the same settings. */
  public Step copyNamed(String newName) {
    return new Step(xml.copy().with("name", newName));
  }

  /** The name in quotes, for messages. */
  @Override
  public String toString() {
    return Names.quote(name);
  }
}
