package flowopt.differential.recipes;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.Xml;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import flowopt.differential.kettle.Kettle;
import java.util.List;

/** What is tied to the steps of a finished flow, though no row passes between them. */
final class Onlookers {
  private static final List<String> COUNTERS = List.of("LINES_READ", "LINES_WRITTEN");

  /** The other columns of a log table, which are on unless the file says otherwise. */
  private static final String UNLOGGED =
      "ID_BATCH CHANNEL_ID TRANSNAME STATUS LINES_UPDATED LINES_INPUT LINES_OUTPUT LINES_REJECTED"
          + " ERRORS STARTDATE ENDDATE LOGDATE DEPDATE REPLAYDATE LOG_FIELD";

  private Onlookers() {}

  static void addTo(Draft draft) {
    List<Draft.Node> working = List.copyOf(draft.nodes);
    if (draft.has(Quirk.WATCHERS)) {
      List<Draft.Node> forks =
          working.stream()
              .filter(node -> node.outputs > 1 && !node.type.matches(".*Filter.*|SwitchCase"))
              .toList();
      Draft.Node watched =
          draft.dice.pick(!forks.isEmpty() && draft.dice.percent(80) ? forks : working);
      if (draft.dice.percent(60)) {
        metrics(draft, watched);
      } else {
        logTable(draft, watched);
      }
    }
    for (int count = draft.has(Quirk.DISABLED_HOPS) ? 3 : 0; count > 0; count--) {
      disabledHop(draft, working);
    }
  }

  private static void metrics(Draft draft, Draft.Node watched) {
    Draft.Node node =
        draft.add(
            "StepsMetrics",
            in("steps/step", tags("name", watched.name, "copyNr", 0, "stepRequired", true))
                + tags("steplinesreadfield", "taken", "steplineswrittentfield", "given"));
    List<Field> fields =
        List.of(new Field("taken", Domain.WHOLE), new Field("given", Domain.WHOLE));
    Targets.write(new Pipe(draft, draft.dice, node, fields, 1), fields);
  }

  private static void logTable(Draft draft, Draft.Node watched) {
    String table = Kettle.WRITTEN + "LOG";
    draft.inputs.addTable(
        table,
        set ->
            "CREATE TABLE IF NOT EXISTS "
                + table
                + " (LINES_READ BIGINT, LINES_WRITTEN BIGINT, TRANSNAME VARCHAR(99),"
                + " STATUS VARCHAR(9), ERRORS BIGINT, STARTDATE DATE, ENDDATE DATE, DEPDATE DATE, LOGDATE DATE);\n");
    String on = tags("enabled", true, "subject", watched.name);
    String off = tags("enabled", false);
    draft.log =
        in(
            "log/trans-log-table",
            Database.USE
                + tags("table", table)
                + each(COUNTERS, "field", id -> tags("id", id, "name", id) + on)
                + each(
                    List.of(UNLOGGED.split(" ")), "field", id -> tags("id", id, "name", id) + off));
  }

  /** Kettle starts a step that has no hop at all, and these two would show it. */
  private static void disabledHop(Draft draft, List<Draft.Node> working) {
    Dice dice = draft.dice;
    int position = dice.between(0, working.size() - 1);
    Draft.Node step = working.get(position);
    int kind = dice.between(1, 3);
    if (kind == 1) {
      String settings =
          tags("filename", "${DATA}/missing.csv", "separator", ";", "buffer_size", 50);
      Draft.Node source =
          draft.add("CsvInput", settings + Xml.field("name", "old", "type", "String"));
      draft.connect(source, step, false);
    } else if (kind == 2) {
      Draft.Node file = draft.add("TextFileOutput", "");
      file.settings = Targets.fileSettings(draft, dice, file);
      draft.connect(step, file, false);
    } else if (position > 0) {
      draft.connect(working.get(dice.between(0, position - 1)), step, false);
    }
  }
}
