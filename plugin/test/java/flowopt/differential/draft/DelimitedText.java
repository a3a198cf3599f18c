package flowopt.differential.draft;

import flowopt.differential.Dice;
import java.util.ArrayList;
import java.util.List;

/**
 * How one file spells its rows. Some have enclosed values, Windows line ends or no last line end.
 */
public record DelimitedText(int enclosedPercent, String lineEnd, boolean endsLastLine, long seed) {
  public static DelimitedText any(Dice dice) {
    return new DelimitedText(
        dice.oneOf(0, 0, 0, 20, 100),
        dice.oneOf("\n", "\n", "\r\n"),
        dice.percent(85),
        dice.seed());
  }

  public String of(List<Field> columns, List<List<String>> rows) {
    Dice dice = new Dice(seed);
    List<String> lines = new ArrayList<>();
    lines.add(String.join(";", columns.stream().map(Field::name).toList()));
    for (List<String> row : rows) {
      lines.add(String.join(";", row.stream().map(value -> spelt(value, dice)).toList()));
    }
    return String.join(lineEnd, lines) + (endsLastLine ? lineEnd : "");
  }

  private String spelt(String value, Dice dice) {
    return !value.isEmpty() && dice.percent(enclosedPercent) ? '"' + value + '"' : value;
  }
}
