package flowopt.steps.target;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.regex.Pattern;

/** How Text file output turns values into text. */
public final class TextFile {
  /** Masks that write a whole number or a date in digits and a few marks. */
  private static final Pattern DIGITS = Pattern.compile("#*0*|([yMdHmsS:./ -]|'T')+");

  private TextFile() {}

  /** Whether the step writes each value by its format, and uses none in any other way. */
  public static boolean formatsValues(Step step) {
    Element xml = step.xml();
    return step.is("TextFileOutput") && !xml.flag("file/fast_dump") && !xml.flag("fileNameInField");
  }

  /**
   * Whether an Integer or a Date in this listed field gives the same bytes as a String that holds
   * its text. Only a String is padded, and up to 8.1 only a String is enclosed.
   */
  public static boolean writesLikeItsText(Step step, Element field) {
    String mask = field.text("format");
    String marks = step.xml().text("separator") + step.xml().text("enclosure");
    return formatsValues(step)
        && !mask.isEmpty()
        && DIGITS.matcher(mask).matches()
        && field.number("length", -1) < 0
        && !step.xml().flag("enclosure_forced")
        && marks.matches("[,;|\t\"]*");
  }
}
