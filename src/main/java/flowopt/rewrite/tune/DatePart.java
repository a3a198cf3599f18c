package flowopt.rewrite.tune;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A line of a Calculator whose result stands at a fixed place in a date's text. */
final class DatePart {
  /** Fields of fixed width, so that each has the same place in the mask as in the text. */
  private static final Pattern FIXED = Pattern.compile("((yyyy|MM|dd|HH|mm|ss|SSS)([-/:. ]|$))+");

  private static final List<String> FUNCTIONS =
      Arrays.asList(
          "YEAR_OF_DATE",
          "MONTH_OF_DATE",
          "DAY_OF_MONTH",
          "HOUR_OF_DAY",
          "MINUTE_OF_HOUR",
          "SECOND_OF_MINUTE");
  private static final List<String> LETTERS = Arrays.asList("yyyy", "MM", "dd", "HH", "mm", "ss");

  private final Element line;
  private final String text;
  private final int start;
  private final int end;

  private DatePart(Element line, String text, int start, int end) {
    this.line = line;
    this.text = text;
    this.start = start;
    this.end = end;
  }

  /** For a line that reads the named date, which is spelt as the mask writes it. */
  static Optional<DatePart> of(Element line, String date, String mask) {
    int function = FUNCTIONS.indexOf(line.text("calc_type"));
    int start = function < 0 ? -1 : mask.indexOf(LETTERS.get(function));
    if (start < 0
        || !FIXED.matcher(mask).matches()
        || !line.text("value_type").equalsIgnoreCase("Integer")
        || !(line.text("field_b") + line.text("field_c")).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(new DatePart(line, date, start, start + LETTERS.get(function).length()));
  }

  /** A step that adds each part as a whole number. */
  static Step asNumbers(String name, List<DatePart> parts) {
    return Step.create(
        name, "Janino", parts.stream().map(DatePart::formula).toArray(Element[]::new));
  }

  /** A step that adds each part's digits, which the Calculator then parses by the line's mask. */
  static Step asDigits(String name, List<DatePart> parts) {
    Element[] fields = parts.stream().map(DatePart::cut).toArray(Element[]::new);
    return Step.create(name, "StringCut", Element.of("fields", fields));
  }

  boolean parsesDigits() {
    return line.text("conversion_mask").matches("#*0*");
  }

  /** The Calculator with this line copying the part. */
  Element copiedIn(Element calculator) {
    return calculator.replace(line, line.with("calc_type", "COPY_FIELD").with("field_a", name()));
  }

  private String name() {
    return line.text("field_name") + " (cut)";
  }

  private Element formula() {
    String digits = text + ".substring(" + start + ", " + end + ")";
    return Element.of("formula")
        .with("field_name", name())
        .with("formula_string", text + " == null ? null : Long.valueOf(" + digits + ")")
        .with("value_type", "Integer");
  }

  private Element cut() {
    return Element.of("field")
        .with("in_stream_name", text)
        .with("out_stream_name", name())
        .with("cut_from", Integer.toString(start))
        .with("cut_to", Integer.toString(end));
  }
}
