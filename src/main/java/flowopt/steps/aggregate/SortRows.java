package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Rows;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Sort rows. It converts its keys, drops their file's mask and leaves its comparison flags on them.
 */
final class SortRows implements StepType {
  /** Kettle never spills fewer rows than this for lack of memory. */
  private static final int SMALLEST_SPILL = 5_000;

  /** Any hop holds this many rows by default. */
  private static final int ROW_SET = 10_000;

  private static final int STRONGEST_COLLATOR = 3;

  @Override
  public void declare(Declaration step) {
    List<Element> fields = step.xml().all("fields/field");
    List<Column> read = Keys.read(step, fields);
    step.rows().mayBeNone();
    for (int i = 0; i < fields.size(); i++) {
      Column key = read.get(i);
      if (key.shape().has(Trait.LAZY) && read.indexOf(key) < i) {
        step.canThrow("it converts " + key + " twice");
      }
      if (fields.get(i).flag("collator_enabled") && key.type().mayBeText()) {
        step.collates();
      }
      if (key.shape().has(Trait.COLLATED)) {
        step.resetsCollator();
      }
      if ((fields.get(i).flag("collator_enabled") || key.shape().has(Trait.COLLATED))
          && key.type().mayBeText()
          && step.fields().hasTwin(key)) {
        step.fields().readAll();
        step.fields().stamp(key, old -> old.with(Trait.SHARES_COLLATOR));
      }
      step.fields().convert(key);
      stamp(step, fields.get(i), key);
    }
    List<Column> keys = Keys.now(step, read);
    boolean unique = step.xml().flag("unique_rows");
    if (keys.isEmpty() || fields.stream().anyMatch(field -> field.flag("presorted"))) {
      step.rows().dependsOnSequence("it sorts within runs of neighbouring rows");
      step.rows().scramblesOrder();
      step.staysPut("it is not a sort of all its rows by a key");
      if (fields.isEmpty()) {
        step.rows().blocks();
      }
      if (unique) {
        step.rows().drops();
      }
      return;
    }
    step.rows().sortsBy(keys, buffer(step));
    if (holdsManyRows(step)) {
      step.rows().fillMemory();
    }
    if (unique) {
      Keys.keepFirst(step, keys, Rows.Keyed.ANYWHERE);
    }
  }

  private static void stamp(Declaration step, Element field, Column key) {
    boolean collated = field.flag("collator_enabled");
    int strength = field.number("collator_strength", 0);
    if (strength < 0 || strength > STRONGEST_COLLATOR) {
      step.canThrow("its collator strength is out of range");
    }
    step.fields()
        .stamp(
            key,
            old -> {
              Shape plain =
                  old.with(Trait.COLLATED, false).stating(Aspect.COLLATION, "").withoutFileMask();
              Shape shape =
                  Keys.ignoringCase(plain, !field.flagOrOn("case_sensitive"))
                      .with(Trait.DESCENDING, !field.flag("ascending"));
              return collated
                  ? shape
                      .stating(Aspect.COLLATION, shape.state(Aspect.COLLATION) + strength)
                      .with(Trait.COLLATED, old.type().mayBeText())
                  : shape;
            });
  }

  /** Only a sort with no size keeps an eye on the free memory. */
  private static boolean holdsManyRows(Declaration step) {
    return step.variables()
        .settled(step.xml().text("sort_size"))
        .map(size -> rowsIn(size) > ROW_SET)
        .orElse(true);
  }

  private static int rowsIn(String size) {
    return Element.of("sort").with("size", size).number("size", -1);
  }

  private static OptionalLong buffer(Declaration step) {
    Optional<String> size = step.variables().expected(step.xml().text("sort_size"));
    if (!size.isPresent()) {
      return OptionalLong.empty();
    }
    int rows = rowsIn(size.get());
    if (rows <= 0) {
      return OptionalLong.of(SMALLEST_SPILL);
    }
    boolean watchesMemory = step.xml().number("free_memory", -1) > 0;
    return OptionalLong.of(watchesMemory ? Math.min(rows, SMALLEST_SPILL) : rows);
  }
}
