package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.Join;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;
import flowopt.steps.StepType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Merge join. It does not check that its inputs are sorted. */
final class MergeJoin implements StepType {
  private static final List<String> KINDS =
      Arrays.asList("INNER", "LEFT OUTER", "RIGHT OUTER", "FULL OUTER");

  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    Schema left = step.namedInput(xml.at("step1"));
    Schema right = step.namedInput(xml.at("step2"));
    List<Column> leftKeys = keys(step, left, "keys_1/key");
    List<Column> rightKeys = keys(step, right, "keys_2/key");
    String kind = xml.text("join_type").toUpperCase(Locale.ROOT);
    if (!KINDS.contains(kind) || xml.text("step1").equalsIgnoreCase(xml.text("step2"))) {
      step.notUnderstood("it needs a join type and two different inputs");
    }
    boolean keepsLeft = kind.equals("LEFT OUTER") || kind.equals("FULL OUTER");
    boolean keepsRight = kind.equals("RIGHT OUTER") || kind.equals("FULL OUTER");
    step.fields().startFromAll(Arrays.asList(left, right));
    step.rows().dependsOnSequence("it pairs the rows of its inputs in their order");
    step.rows().multiplies();
    if (!keepsLeft || !keepsRight) {
      step.rows().drops();
    }
    if (compareAlike(leftKeys, rightKeys)) {
      step.joins(
          new Join(
              new Join.Side(xml.text("step1"), leftKeys, keepsLeft),
              new Join.Side(xml.text("step2"), rightKeys, keepsRight)));
    } else {
      step.canThrow("its keys are not known to have the same types and flags");
    }
  }

  private static List<Column> keys(Declaration step, Schema side, String path) {
    List<Column> keys = new ArrayList<>();
    step.xml().all(path).forEach(key -> keys.add(step.fields().requireIn(side, key)));
    return keys;
  }

  /** Otherwise each side may be sorted and the merge still miss pairs, as with 10 and '9'. */
  private static boolean compareAlike(List<Column> left, List<Column> right) {
    if (left.isEmpty() || left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      Shape one = left.get(i).shape();
      Shape two = right.get(i).shape();
      if (one.type() != two.type()
          || one.readCanThrow()
          || two.readCanThrow()
          // The left key's metadata compares both, and the right was not sorted as trimmed text.
          || (one.mayTrim() && !two.has(Trait.TRIMS))
          || one.has(Trait.IGNORES_CASE) != two.has(Trait.IGNORES_CASE)
          || !one.with(Trait.IGNORES_CASE, false).comparesPlainly()
          || !two.with(Trait.IGNORES_CASE, false).comparesPlainly()) {
        return false;
      }
    }
    return true;
  }
}
