package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Fuzzy match. Of equally good candidates it picks one by memory address. */
final class FuzzyMatch implements StepType {
  private static final List<String> PHONETIC =
      Arrays.asList("metaphone", "doublemataphone", "soundex", "refinedsoundex");

  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    step.rows().areMapped();
    step.infoInput(xml.at("from"));
    step.keeps("its lookup rows");
    step.fields().requireIn(xml.at("from"), xml.at("lookupfield"));
    step.fields().read(xml.at("mainstreamfield"));
    step.isVolatile();
    step.canThrow("its algorithms fail on some text");
    step.fields().append(xml.text("outputmatchfield"), Shape.of(FieldType.STRING));
    String algorithm = xml.text("algorithm").toLowerCase(Locale.ROOT);
    if (xml.flag("closervalue") && !xml.text("outputvaluefield").isEmpty()) {
      step.fields().append(xml.text("outputvaluefield"), Shape.of(measureType(algorithm)));
    }
    if (xml.flag("closervalue") || PHONETIC.contains(algorithm)) {
      // Lazy values are labelled as converted.
      StreamLookup.appendValues(
          step, (value, found) -> found.has(Trait.LAZY) ? Shape.UNKNOWN : found);
    }
  }

  private static FieldType measureType(String algorithm) {
    switch (algorithm) {
      case "levenshtein":
      case "dameraulevenshtein":
        return FieldType.INTEGER;
      case "jaro":
      case "jarowinkler":
      case "pairsimilarity":
        return FieldType.NUMBER;
      default:
        return PHONETIC.contains(algorithm) ? FieldType.STRING : FieldType.UNKNOWN;
    }
  }
}
