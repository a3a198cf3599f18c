package flowopt.testing;

import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The flows on which pages and windows are tried. */
public final class Showcase {
  public static final Path SAMPLE =
      Path.of("../sample-transformations/twitter-sentiment.ktr").toAbsolutePath().normalize();

  /** A name that is markup, a mnemonic and a format all at once. */
  public static final String AWKWARD = "<img src=x> R&D \"{0}\" 100%s";

  private static final List<String> WORDS =
      List.of(
          "Größenabhängige Rückvergütung für Stammkunden berechnen",
          "顧客別の四半期売上高を地域ごとに集計して検証する",
          "Проверка корректности адреса доставки заказа",
          "Υπολογισμός έκπτωσης ανά κατηγορία προϊόντος");

  private Showcase() {}

  public static Flow sample() {
    return Flow.read(SAMPLE);
  }

  /** One filter, "keep", that should pass one lookup, "look". */
  public static Flow small() {
    return Sketch.flow(
        "in > look > keep > out; names > look", Steps.filter("keep", "region = north"));
  }

  /** A Database lookup, "look", and nothing to move. */
  public static Flow load() {
    return Sketch.flow("in > look > out", Steps.dbLookup("look", "customers", "customer", "name"));
  }

  /** 100 steps with long names in one line, wound over ten rows. Every seventh is a filter. */
  public static Flow crowd() {
    List<Step> steps = new ArrayList<>(List.of(Steps.csv(AWKWARD, Steps.ORDERS)));
    for (int i = 1; i < 99; i++) {
      String name = WORDS.get(i % WORDS.size()) + " " + i;
      steps.add(
          i % 7 == 0
              ? Steps.filter(name, "v" + (i - 4) + " > " + i)
              : Steps.calc(name, "v" + i, "ADD", "id", "amount"));
    }
    List<String> fields =
        IntStream.range(1, 99).filter(i -> i % 7 != 0).mapToObj(i -> "v" + i).toList();
    steps.add(Steps.file("Ausgabe → 出力", String.join(" ", fields)));
    FlowEditor editor = Sketch.flow("in").edit();
    editor.remove(editor.step("in"));
    for (int i = 0; i < steps.size(); i++) {
      int column = i / 10 % 2 == 0 ? i % 10 : 9 - i % 10;
      editor.put(steps.get(i).at(80 + 144 * column, 48 + 112 * (i / 10)));
      if (i > 0) {
        editor.connect(steps.get(i - 1).name(), steps.get(i).name());
      }
    }
    return Sketch.reread(editor.build());
  }
}
