package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What can be told from the words in a step's settings, whatever its type. */
public final class Wording {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\P{javaJavaIdentifierPart}+");

  /** Get system info has the number, and so do variables, which a Calculator finds in its rows. */
  private static final Pattern COPY_NUMBER =
      Pattern.compile("(?i)copy of step|Internal\\.Step\\.|SUBSTITUTE_VARIABLE");

  /**
   * What scripts, Java and formulas have to take text apart by position, or to make a character.
   */
  private static final Pattern CUTS =
      Pattern.compile(
          "(?i)substr|slice|char|split|replace|match|exec|regexp|left|mid|right|pad|escape|json|format|\\\\u|\\[");

  private Wording() {}

  /** Whether the code may part the two halves of a character such as an emoji. */
  public static boolean mayCutText(String code) {
    return CUTS.matcher(code).find();
  }

  /**
   * The input columns, listed or not, whose mere presence the step notices. A column named month
   * hides the function of that name from a script.
   */
  public static List<Column> noticedColumns(StepFacts facts) {
    if (facts.sensitivities.isEmpty()) {
      return new ArrayList<>();
    }
    Map<String, Column> noticed = new TreeMap<>();
    Schema input = facts.input();
    for (Column column : input.columns()) {
      if (facts.isSensitiveTo(column.name())) {
        noticed.put(column.key(), column);
      }
    }
    if (input.isOpen()) {
      BETWEEN_WORDS
          .splitAsStream(textOf(facts.step().xml(), new StringBuilder()))
          .distinct()
          .filter(word -> !word.isEmpty() && facts.isSensitiveTo(word))
          .forEach(
              word ->
                  input.find(word).ifPresent(column -> noticed.putIfAbsent(column.key(), column)));
    }
    return new ArrayList<>(noticed.values());
  }

  /** Whether the step may write the number of its copy. */
  public static boolean seesItsCopy(Step step) {
    return COPY_NUMBER.matcher(textOf(step.xml(), new StringBuilder())).find();
  }

  private static StringBuilder textOf(Element xml, StringBuilder text) {
    for (Element child : xml.children()) {
      if (!child.is("GUI") && !child.is("attributes")) {
        textOf(child, text.append(child.text()).append('\n'));
      }
    }
    return text;
  }
}
