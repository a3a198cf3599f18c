package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Handover;
import flowopt.steps.Join;
import flowopt.steps.StepType;
import flowopt.steps.Variant;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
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
    List<Column> leftKeys = keys(step, "step1", "keys_1/key");
    List<Column> rightKeys = keys(step, "step2", "keys_2/key");
    String kind = xml.text("join_type").toUpperCase(Locale.ROOT);
    if (!KINDS.contains(kind) || xml.text("step1").equalsIgnoreCase(xml.text("step2"))) {
      step.notUnderstood("it needs a join type and two different inputs");
    }
    boolean keepsLeft = kind.equals("LEFT OUTER") || kind.equals("FULL OUTER");
    boolean keepsRight = kind.equals("RIGHT OUTER") || kind.equals("FULL OUTER");
    step.fields().startFromAll(Arrays.asList(left, right));
    step.rows().dependsOnSequence("it pairs the rows of its inputs in their order");
    step.rows().multiplies();
    step.rows().orDeclaredFields();
    step.fields().areHandedOver(Handover.UNTOUCHED);
    step.fields().ignores(Aspect.OBJECT);
    if (!keepsLeft || !keepsRight) {
      step.rows().drops();
    }
    if (compareAlike(leftKeys, rightKeys)) {
      step.joins(
          new Join(
              new Join.Side(xml.text("step1"), leftKeys, keepsLeft),
              new Join.Side(xml.text("step2"), rightKeys, keepsRight)));
      Schema joined = step.fields().current();
      if (!keepsRight && !joined.isOpen()) {
        step.offers(Variant.LOOKUP, join -> asLookup(join, right, joined));
      }
    } else {
      step.canThrow("its keys are not known to have the same types and flags");
      step.isNoJoin(
          "the keys of the join are not known to have the same types and to compare alike"
              + (left.isOpen() || right.isOpen() ? "; a profile would show their types" : ""));
    }
  }

  private static Element asLookup(Element join, Schema right, Schema joined) {
    List<Element> entries = new ArrayList<>();
    List<Element> leftKeys = join.all("keys_1/key");
    for (int i = 0; i < leftKeys.size(); i++) {
      entries.add(
          Element.of("key")
              .with("name", leftKeys.get(i).text())
              .with("field", join.all("keys_2/key").get(i).text()));
    }
    int position = joined.columns().size() - right.columns().size();
    for (Column column : right.columns()) {
      // The declared type only decides the default, which for a Boolean is false rather than null.
      FieldType type = column.type() == FieldType.BOOLEAN ? FieldType.STRING : column.type();
      entries.add(
          Element.of("value")
              .with("name", column.name())
              .with("rename", joined.columns().get(position++).name())
              .with("type", type.label()));
    }
    Element xml = join;
    for (String tag : new String[] {"join_type", "step1", "step2", "keys_1", "keys_2"}) {
      xml = xml.remove(xml.at(tag));
    }
    return xml.with("type", "StreamLookup")
        .with("from", join.text("step2"))
        .with("preserve_memory", "N")
        .add(Element.of("lookup", entries));
  }

  private static List<Column> keys(Declaration step, String side, String path) {
    List<Column> keys = new ArrayList<>();
    step.xml()
        .all(path)
        .forEach(key -> keys.add(step.fields().requireIn(step.xml().at(side), key)));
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
          // The left key's metadata compares both, and the right was sorted by its own.
          || one.differenceTo(two, Aspect.allBut(Aspect.TRIM, Aspect.PADDING)).isPresent()
          || one.has(Trait.MISDECLARED)
          || two.has(Trait.MISDECLARED)
          || one.has(Trait.IGNORES_CASE) != two.has(Trait.IGNORES_CASE)
          || !one.with(Trait.IGNORES_CASE, false).comparesPlainly()
          || !two.with(Trait.IGNORES_CASE, false).comparesPlainly()) {
        return false;
      }
    }
    return true;
  }
}
