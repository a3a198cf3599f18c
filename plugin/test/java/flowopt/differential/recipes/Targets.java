package flowopt.differential.recipes;

import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.AssertedFact;
import flowopt.differential.Dice;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Real Text file outputs, each with a file named after it, and rows for a caller. */
final class Targets {
  private Targets() {}

  /** Mostly a file, and sometimes a dead end. */
  static void endSide(Pipe pipe) {
    if (pipe.dice.percent(12)) {
      pipe.add("Dummy", "");
    } else {
      end(pipe);
    }
  }

  static void end(Pipe pipe) {
    if (pipe.dice.percent(15)) {
      // Writing only a derived field leaves other results unused.
      Computations.calculator(pipe);
      write(pipe, List.of(pipe.fields.get(pipe.fields.size() - 1)));
      return;
    }
    if (pipe.dice.percent(6)) {
      Reshapes.pick(pipe, pipe.dice.some(pipe.fields, 4));
    }
    if (pipe.dice.percent(6)) {
      finish(pipe, pipe.add("RowsToResult", ""));
      return;
    }
    int most = pipe.dice.oneOf(2, 4, pipe.fields.size());
    Set<Field> listed = new LinkedHashSet<>(pipe.dice.some(pipe.fields, most));
    if (pipe.dice.percent(60)) {
      pipe.fields.stream().filter(Pipe::isDerived).forEach(listed::add);
    }
    write(pipe, !pipe.hidesFields && pipe.dice.percent(50) ? List.of() : List.copyOf(listed));
  }

  /** With no field listed, it writes them all. */
  static void write(Pipe pipe, List<Field> listed) {
    boolean masks = pipe.dice.percent(50);
    String list =
        fields(
            listed,
            field ->
                tags("name", pipe.spell(field), "type", field.type(), "length", -1)
                    + tags("format", masks ? field.domain().mask() : "")
                    + Formats.symbols(
                        Formats.decimalMark(pipe.draft, pipe.dice, field.domain()), ""));
    Draft.Node node = pipe.add("TextFileOutput", list);
    node.settings += fileSettings(pipe.draft, pipe.dice, node);
    finish(pipe, node);
  }

  static String fileSettings(Draft draft, Dice dice, Draft.Node node) {
    return tags("separator", ";", "enclosure", "\"", "header", true, "format", "UNIX")
        + tags("compression", "None", "create_parent_folder", true)
        + tags("encoding", Formats.encoding(draft, dice))
        + in("file", tags("name", "${OUT}/" + node.name, "do_not_open_new_file_init", false));
  }

  private static void finish(Pipe pipe, Draft.Node node) {
    boolean anyOrder = pipe.dice.percent(20);
    if (anyOrder) {
      pipe.draft.vouch(node, AssertedFact.ORDER_DOES_NOT_MATTER);
    }
    if (!pipe.ordered || anyOrder) {
      pipe.draft.unordered.add(node.name);
    }
  }
}
