package flowopt.differential.draft;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Assertion;
import flowopt.differential.Dice;
import flowopt.differential.kettle.Kettle;
import flowopt.differential.kettle.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A flow under construction, with what the comparison must know about it. */
public final class Draft {
  /** One step. Its settings may hold slots for the names of steps that come later. */
  public static final class Node {
    public final String name;
    public final String type;
    public String settings;
    public boolean distributes;
    public int copies = 1;
    public int outputs;

    /** The field that picks each row's partition; empty if the step has none. */
    public String partitionKey = "";

    private Node(String name, String type, String settings, boolean distributes) {
      this.name = name;
      this.type = type;
      this.settings = settings;
      this.distributes = distributes;
    }
  }

  /** A parameter whose default is the name of a field that most flows have. */
  public static final String VARIABLE = "FIELD";

  public static final String VARIABLE_FIELD = "qty";

  /** The default of the parameter DB, with which Pan sets the tables up by itself. */
  private static final String STANDALONE =
      "flow;DB_CLOSE_DELAY=-1;INIT=RUNSCRIPT FROM '${DATA}/" + Kettle.TABLES + "'";

  private static final int USUAL_ROW_SET = 10_000;

  /** For data and wiring. Settings come from each pipe's dice, which twin branches share. */
  public final Dice dice;

  public final List<Node> nodes = new ArrayList<>();

  public final Site site;
  public final Inputs inputs = new Inputs();

  /** How many times larger a main source is in {@link DataSet#LARGE}. */
  public int growth = 10;

  /** The step that takes dropped rows, for each layout. */
  public final Map<List<Field>, Node> bins = new HashMap<>();

  /** The settings of the log tables. */
  public String log = "";

  /** The targets whose rows come from streams that interleave by timing. */
  public final Set<String> unordered = new HashSet<>();

  public final Map<String, Integer> sourceRows = new HashMap<>();

  /** Facts that are true of this flow, and that a user could assert. */
  public final List<Assertion> facts = new ArrayList<>();

  final int rowSet;
  public boolean spills;

  private final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
  private final Set<List<Node>> connected = new HashSet<>();
  private final List<String> hops = new ArrayList<>();
  private final StringBuilder errorHandlers = new StringBuilder();
  private String xml = "";

  public Draft(long seed) {
    dice = new Dice(seed);
    rowSet = dice.percent(20) ? dice.oneOf(2, 5, 12, 30, 60) : USUAL_ROW_SET;
    site = Site.of(seed);
    Arrays.stream(Quirk.values()).filter(quirk -> dice.percent(quirk.percent)).forEach(quirks::add);
  }

  public boolean has(Quirk quirk) {
    return quirks.contains(quirk);
  }

  /** Whether only a run can show some step's columns. */
  public boolean hasUnlistedColumns() {
    return nodes.stream().anyMatch(node -> node.type.matches("TableInput|DBJoin|RowsFromResult"));
  }

  public boolean hasTinyRowSets() {
    return rowSet < USUAL_ROW_SET;
  }

  public Node add(String type, String settings) {
    Node node = new Node(type + " " + (nodes.size() + 1), type, settings, dice.percent(70));
    nodes.add(node);
    if (type.matches("DBLookup|StreamLookup|GroupBy|MergeJoin")) {
      vouch(node, AssertedFact.FITS_IN_MEMORY);
    }
    return node;
  }

  public void vouch(Node node, AssertedFact fact) {
    facts.add(new Assertion(node.name, fact));
  }

  /** As in Spoon, two steps have one hop at most. */
  public void connect(Node from, Node to, boolean enabled) {
    if (connected.add(List.of(from, to))) {
      hops.add(in("hop", tags("from", from.name, "to", to.name, "enabled", enabled)));
      from.outputs += enabled ? 1 : 0;
    }
  }

  public void handleErrors(Node from, String targetSlot, String errorFields) {
    String hop = tags("source_step", from.name, "target_step", targetSlot, "is_enabled", true);
    errorHandlers.append(in("error", hop + errorFields));
  }

  /** Writes a step's name into a slot. */
  public void fill(String slot, Node owner, String name) {
    owner.settings = owner.settings.replace(slot, name);
    int at = errorHandlers.indexOf(slot);
    if (at >= 0) {
      errorHandlers.replace(at, at + slot.length(), name);
    }
  }

  public String xml() {
    return xml;
  }

  /** Fixes the text, once all steps are there. */
  public void finish(String connection) {
    xml = print(connection);
  }

  private String print(String connection) {
    String info =
        tags("name", "generated", "size_rowset", rowSet, "using_thread_priorities", false)
            + log
            + in(
                "parameters",
                in("parameter", tags("name", "OUT"))
                    + in("parameter", tags("name", "DATA"))
                    + in("parameter", tags("name", "DB", "default_value", STANDALONE))
                    + in("parameter", tags("name", VARIABLE, "default_value", VARIABLE_FIELD)))
            + in(
                "partitionschemas/partitionschema",
                tags("name", "two", "dynamic", false)
                    + in("partition", tags("id", "a"))
                    + in("partition", tags("id", "b")));
    StringBuilder text = new StringBuilder("\n" + in("info", info) + "\n");
    if (inputs.hasTables()) {
      text.append(connection).append('\n');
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
      // Kettle starts a step with no hop only if it is drawn.
      String place = in("GUI", tags("xloc", 100 * nodes.indexOf(node), "yloc", 100, "draw", true));
      text.append(in("step", common + node.settings + place)).append('\n');
    }
    text.append(in("step_error_handling", errorHandlers.toString())).append('\n');
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + in("transformation", text.toString());
  }
}
