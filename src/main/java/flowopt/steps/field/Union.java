package flowopt.steps.field;

import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The columns of several streams that Kettle merges by position. */
public final class Union {
  private static final Set<Aspect> NO_LAYOUT =
      Aspect.allBut(Aspect.TYPE, Aspect.STORAGE, Aspect.DIRECTION, Aspect.COLLATION);

  private Union() {}

  /** Unknown unless all streams have one layout. The named step is where they meet. */
  public static Schema of(String stepName, List<Schema> streams) {
    if (streams.size() <= 1) {
      return streams.isEmpty() ? Schema.EMPTY : streams.get(0);
    }
    if (!match(streams, false)) {
      return Schema.open(stepName + "\0", Shape.UNKNOWN);
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < streams.get(0).columns().size(); i++) {
      Column first = streams.get(0).columns().get(i);
      List<Shape> shapes = new ArrayList<>();
      for (Schema stream : streams) {
        shapes.add(stream.columns().get(i).shape());
      }
      Shape shape = Shape.merged(shapes);
      // The separator cannot occur in XML, so no step's own values are mistaken for these.
      columns.add(new Column(first.name(), shape, new Value(stepName + "\0", first.name())));
    }
    return Schema.of(columns);
  }

  /**
   * Whether all streams are known to have the same names, types, storage, comparison and trimming,
   * so that a row reads the same under any stream's metadata.
   */
  public static boolean alike(List<Schema> streams) {
    return match(streams, true);
  }

  /**
   * Whether the named column may differ between the streams' metadata, in an aspect that counts.
   */
  public static boolean differIn(List<Schema> streams, String name, Predicate<Aspect> counts) {
    List<Shape> shapes = new ArrayList<>();
    streams.forEach(stream -> stream.find(name).map(Column::shape).ifPresent(shapes::add));
    return Arrays.stream(Aspect.values())
        .filter(aspect -> !Aspect.OBJECT.contains(aspect) && counts.test(aspect))
        .anyMatch(
            aspect -> shapes.stream().map(shape -> shape.state(aspect)).distinct().count() > 1);
  }

  private static boolean match(List<Schema> streams, boolean readAlike) {
    List<Column> first = streams.get(0).columns();
    for (Schema stream : streams) {
      if (stream.isOpen() || stream.columns().size() != first.size()) {
        return false;
      }
      for (int i = 0; i < first.size(); i++) {
        Shape one = first.get(i).shape();
        Shape other = stream.columns().get(i).shape();
        if (!stream.columns().get(i).name().equals(first.get(i).name())
            || layout(one).differenceTo(layout(other), NO_LAYOUT).isPresent()
            || (readAlike && one.differenceTo(other, notReadBy(one)).isPresent())) {
          return false;
        }
      }
    }
    return true;
  }

  /** A converted value is trimmed when it is read, and a lazy one parsed as well. */
  private static Set<Aspect> notReadBy(Shape shape) {
    Set<Aspect> idle = Aspect.allBut(Aspect.TRIM);
    if (shape.has(Trait.LAZY)) {
      idle.removeAll(Aspect.FORMAT);
      idle.add(Aspect.LENGTH);
    }
    return idle;
  }

  private static Shape layout(Shape shape) {
    return shape.with(Trait.MISDECLARED, false);
  }
}
