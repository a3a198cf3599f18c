package flowopt.steps.source;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Digest;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import java.util.EnumSet;
import java.util.regex.Pattern;

/** What all sources have in common. */
final class Source {
  private static final String REASON = "it is a source";

  /** Any scheme but file, also inside another one, as in {@code zip:sftp://host/a.zip}. */
  private static final Pattern NETWORK_URL =
      Pattern.compile("(?i)\\b(?!(?:file|zip|jar|tar|tgz|tbz2|gz|bz2):)[a-z][a-z0-9+]+://");

  private static final Pattern AROUND_VARIABLES = Pattern.compile("(?=\\$\\{)|(?<=})");

  private Source() {}

  /** The step makes rows of its own. Rows that reach it name files or fill parameters. */
  static void begin(Declaration step) {
    beginKeepingInput(step);
    if (step.hasInputs()) {
      step.fields().readAll();
      step.fields().startFrom(Schema.EMPTY);
    }
  }

  /** As {@link #begin}, for a step that adds its fields to those of the row that named the file. */
  static void beginKeepingInput(Declaration step) {
    step.staysPut(REASON);
    if (step.hasInputs()) {
      step.rows().drops();
      step.rows().multiplies();
      step.rows().dependsOnSequence("it makes new rows from those that reach it");
    } else {
      step.rows().areMapped();
    }
  }

  /** The step finds its input by the name of the step that it comes from. Declare this first. */
  static void takesRowsFrom(Declaration step, Element stepNameTag) {
    step.staysPut(REASON);
    if (step.hasInputs() && !stepNameTag.text().isEmpty()) {
      step.fields().startFrom(step.namedInput(stepNameTag));
    }
  }

  /** The shape of a field that is read from a file. */
  static Shape shapeOf(Element source, Element field) {
    Shape shape = Shape.of(field.text("type")).trimmed(field.text("trim_type")).ofKettlesClass();
    String type = Names.key(source.text("type"));
    // The others trim a value as they read it, and may leave no such setting on the field.
    if (shape.mayTrim() && !type.matches("csvinput|fixedinput|(old)?textfileinput")) {
      shape = shape.restated(EnumSet.of(Aspect.TRIM), type);
    }
    return formatted(source, field, shape);
  }

  /** Two sources of one type give a field the same formats if these settings agree. */
  static Shape formatted(Element source, Element field, Shape shape) {
    String type = Names.key(source.text("type"));
    return shape
        .stating(Aspect.MASK, Digest.of(type, field.text("format"), field.text("trim_type")))
        .stating(Aspect.FILE_MASK, Digest.of(type, field.text("format")))
        .stating(
            Aspect.SYMBOLS,
            Digest.of(type, field.text("decimal"), field.text("group"), field.text("currency")))
        .stating(
            Aspect.LENGTH,
            Digest.of(type, field.number("length", -1), field.number("precision", -1)))
        .stating(Aspect.ENCODING, Digest.of(type, source.text("encoding")))
        .stating(
            Aspect.ZONE,
            Digest.of(type, source.text("date_format_lenient"), source.text("date_format_locale")));
  }

  /** The step opens this file, which measuring may do only on this machine. */
  static void opens(Declaration step, String fileName) {
    step.readsFiles();
    StringBuilder expected = new StringBuilder();
    for (String part : AROUND_VARIABLES.split(fileName, -1)) {
      expected.append(step.variables().expected(part).orElse(part));
    }
    if (NETWORK_URL.matcher(expected).find()) {
      step.hasSideEffects("it reads a file over the network");
    }
  }

  /** Declares the number of rows, if the text gives one. */
  static void expects(Declaration step, String count) {
    String text = step.variables().expected(count).orElse("").trim();
    if (text.matches("\\d{1,18}")) {
      step.rows().expects(Long.parseLong(text));
    }
  }
}
