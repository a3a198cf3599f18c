package flowopt.differential;

import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.Fact;
import java.util.List;

/** Real Text file outputs, each with a file named after it. */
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
      // Only a derived field leaves room for lazy conversion, and other results unused.
      Computations.calculator(pipe);
      write(pipe, List.of(pipe.fields.get(pipe.fields.size() - 1)));
      return;
    }
    if (pipe.dice.percent(6)) {
      Reshapes.pick(pipe, pipe.dice.some(pipe.fields, 4));
    }
    int most = pipe.dice.oneOf(2, 4, pipe.fields.size());
    write(pipe, pipe.dice.percent(50) ? List.of() : pipe.dice.some(pipe.fields, most));
  }

  /** With no field listed, it writes them all. */
  static void write(Pipe pipe, List<Field> listed) {
    boolean masks = pipe.dice.percent(50);
    String list =
        fields(
            listed,
            field ->
                tags("name", pipe.spell(field), "type", field.type(), "length", -1)
                    + tags("format", masks ? field.domain().mask() : ""));
    Draft.Node node = pipe.add("TextFileOutput", list);
    node.settings +=
        tags("separator", ";", "enclosure", "\"", "header", true, "format", "UNIX")
            + tags("compression", "None", "encoding", "UTF-8", "create_parent_folder", true)
            + in("file", tags("name", "${OUT}/" + node.name, "do_not_open_new_file_init", false));
    boolean anyOrder = pipe.dice.percent(20);
    if (anyOrder) {
      pipe.draft.vouch(node, Fact.ORDER_DOES_NOT_MATTER);
    }
    if (!pipe.ordered || anyOrder) {
      pipe.draft.unordered.add(node.name);
    }
  }
}
