package flowopt.differential;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.Assertion;
import flowopt.analysis.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A flow under construction, with what the comparison must know about it. */
final class Draft {
  /** One step. Its settings may hold slots for the names of steps that come later. */
  static final class Node {
    final String name;
    final String type;
    String settings;
    boolean distributes;
    int copies = 1;

    /** The field that picks each row's partition; empty if the step has none. */
    String partitionKey = "";

    private Node(String name, String type, String settings, boolean distributes) {
      this.name = name;
      this.type = type;
      this.settings = settings;
      this.distributes = distributes;
    }
  }

  /** A parameter whose default is the name of a field that most flows have. */
  static final String VARIABLE = "FIELD";

  static final String VARIABLE_FIELD = "qty";

  private static final int USUAL_ROW_SET = 10_000;

  /** For data and wiring. Settings come from each pipe's dice, which twin branches share. */
  final Dice dice;

  final List<Node> nodes = new ArrayList<>();

  /** The contents of the input files, by name. */
  final Map<String, String> files = new TreeMap<>();

  /** The targets whose rows come from streams that interleave by timing. */
  final Set<String> unordered = new HashSet<>();

  final Map<String, Integer> sourceRows = new HashMap<>();

  /** Facts that are true of this flow, and that a user could assert. */
  final List<Assertion> facts = new ArrayList<>();

  final int rowSet;
  boolean spills;

  private final List<String> hops = new ArrayList<>();
  private final StringBuilder errorHandlers = new StringBuilder();
  private String xml = "";

  private Draft(long seed) {
    dice = new Dice(seed);
    rowSet = dice.percent(25) ? dice.between(2, 12) : USUAL_ROW_SET;
  }

  static Draft generate(long seed) {
    Draft draft = new Draft(seed);
    Pipe pipe = Joins.start(draft);
    pipe.grow(draft.dice.between(1, 5));
    if (draft.dice.percent(85)) {
      Filters.any(pipe);
    }
    pipe.grow(draft.dice.between(0, 1));
    Targets.end(pipe);
    draft.xml = draft.print();
    return draft;
  }

  boolean hasTinyRowSets() {
    return rowSet < USUAL_ROW_SET;
  }

  Node add(String type, String settings) {
    Node node = new Node(type + " " + (nodes.size() + 1), type, settings, dice.percent(70));
    nodes.add(node);
    if (type.matches("DBLookup|StreamLookup|GroupBy|MergeJoin")) {
      vouch(node, Fact.FITS_IN_MEMORY);
    }
    if (type.equals("DBLookup")) {
      vouch(node, Fact.TABLE_IS_STABLE);
    }
    return node;
  }

  void vouch(Node node, Fact fact) {
    facts.add(new Assertion(node.name, fact));
  }

  void connect(Node from, Node to, boolean enabled) {
    hops.add(in("hop", tags("from", from.name, "to", to.name, "enabled", enabled)));
  }

  void handleErrors(Node from, String targetSlot) {
    errorHandlers.append(
        in("error", tags("source_step", from.name, "target_step", targetSlot, "is_enabled", true)));
  }

  /** Writes a step's name into a slot. */
  void fill(String slot, Node owner, String name) {
    owner.settings = owner.settings.replace(slot, name);
    int at = errorHandlers.indexOf(slot);
    if (at >= 0) {
      errorHandlers.replace(at, at + slot.length(), name);
    }
  }

  String xml() {
    return xml;
  }

  private String print() {
    String info =
        tags("name", "generated", "size_rowset", rowSet, "using_thread_priorities", false)
            + in(
                "parameters",
                in("parameter", tags("name", "OUT"))
                    + in("parameter", tags("name", VARIABLE, "default_value", VARIABLE_FIELD)))
            + in(
                "partitionschemas/partitionschema",
                tags("name", "two", "dynamic", false)
                    + in("partition", tags("id", "a"))
                    + in("partition", tags("id", "b")));
    StringBuilder text = new StringBuilder("\n" + in("info", info) + "\n");
    if (nodes.stream().anyMatch(node -> node.settings.contains(Database.USE))) {
      text.append(Database.connection()).append('\n');
    }
    text.append(in("order", "\n" + String.join("\n", dice.shuffled(hops)) + "\n")).append('\n');
    for (Node node : nodes) {
      String common =
          tags("name", node.name, "type", node.type, "distribute", node.distributes)
              + tags("copies", node.copies)
              + in(
                  "partitioning",
                  node.partitionKey.isEmpty()
                      ? tags("method", "none")
                      : tags(
                          "method",
                          "ModPartitioner",
                          "schema_name",
                          "two",
                          "field_name",
                          node.partitionKey));
      text.append(in("step", common + node.settings)).append('\n');
    }
    text.append(in("step_error_handling", errorHandlers.toString())).append('\n');
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + in("transformation", text.toString());
  }
}
