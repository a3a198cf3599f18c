package flowopt.loads;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.util.List;
import java.util.Set;

/**
 * A transformation with its tables and its input. An Injector feeds a chain of database steps,
 * which ends in a Dummy.
 *
 * @param script creates and fills the tables
 * @param layout the input's fields, as {@code LocalKettle.layout} takes them
 * @param settings the XML of the transformation's own settings
 * @param errorHop the XML of the limits on error rows, or null if there is no error hop
 * @param pauses the rows before which the source stops for a moment
 */
record Load(
    long seed,
    Dbms dbms,
    boolean hostile,
    Set<String> traits,
    List<String> script,
    String layout,
    List<Object[]> rows,
    Set<Integer> pauses,
    Wire wire,
    String settings,
    List<Step> steps,
    int copies,
    String errorHop,
    Event event) {
  static final String SOURCE = "source";

  static String stepName(int index) {
    return "step" + (index + 1);
  }

  /** The first rows alone. */
  Load upTo(int count) {
    return with(rows.subList(0, count), steps);
  }

  Load with(List<Object[]> otherRows, List<Step> otherSteps) {
    return new Load(
        seed,
        dbms,
        hostile,
        traits,
        script,
        layout,
        otherRows,
        pauses,
        wire,
        settings,
        otherSteps,
        copies,
        errorHop,
        event);
  }

  String xml(TestDatabase database) {
    StringBuilder nodes = new StringBuilder(node(SOURCE, "Injector", 1, sourceFields()));
    StringBuilder hops = new StringBuilder();
    StringBuilder errors = new StringBuilder();
    String last = SOURCE;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      String name = stepName(i);
      String connection = tags("connection", Wire.name(database));
      nodes.append(node(name, step.recipe().stepType, copies, connection + step.settings()));
      hops.append(hop(last, name));
      if (errorHop != null && step.recipe().takesErrorHop()) {
        String rejects = "rejects" + (i + 1);
        nodes.append(node(rejects, "Dummy", copies, ""));
        hops.append(hop(name, rejects));
        errors.append(in("error", errorHandling(name, rejects)));
      }
      last = name;
    }
    nodes.append(node("end", "Dummy", copies, ""));
    hops.append(hop(last, "end"));
    return in(
        "transformation",
        in("info", tags("name", "load " + seed) + settings)
            + wire.xml(database)
            + in("order", hops.toString())
            + nodes
            + in("step_error_handling", errors.toString()));
  }

  private String errorHandling(String from, String to) {
    return tags("source_step", from, "target_step", to, "is_enabled", true)
        + tags("nr_valuename", "errors", "descriptions_valuename", "message")
        + tags("fields_valuename", "error_fields", "codes_valuename", "error_code")
        + errorHop;
  }

  private String sourceFields() {
    StringBuilder fields = new StringBuilder();
    for (String field : layout.split(" ")) {
      String[] parts = field.split(":");
      fields.append(
          in("field", tags("name", parts[0], "type", parts[1], "length", -1, "precision", -1)));
    }
    return in("fields", fields.toString());
  }

  private static String node(String name, String type, int copies, String settings) {
    return in(
            "step",
            tags("name", name, "type", type, "distribute", true, "copies", copies)
                + settings
                + in("GUI", tags("xloc", 0, "yloc", 0, "draw", true)))
        + "\n";
  }

  private static String hop(String from, String to) {
    return in("hop", tags("from", from, "to", to, "enabled", true));
  }
}
