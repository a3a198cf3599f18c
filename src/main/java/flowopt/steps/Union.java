package flowopt.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The columns of several streams that Kettle merges by position. */
public final class Union {
  private Union() {}

  /** Unknown unless all streams have one layout. The named step is where they meet. */
  public static Schema of(String stepName, List<Schema> streams) {
    if (streams.size() <= 1) {
      return streams.isEmpty() ? Schema.EMPTY : streams.get(0);
    }
    if (!match(streams, Union::layoutWithoutTrimming)) {
      return Schema.open(stepName + "\0", Shape.UNKNOWN);
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < streams.get(0).columns().size(); i++) {
      Column first = streams.get(0).columns().get(i);
      Shape shape = first.shape();
      for (Schema stream : streams) {
        Shape other = stream.columns().get(i).shape();
        shape = other.has(Shape.Trait.EXACT) ? shape : shape.with(Shape.Trait.EXACT, false);
        for (Shape.Trait doubt : other.traits()) {
          shape = doubt == Shape.Trait.EXACT ? shape : shape.with(doubt);
        }
      }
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
    return match(streams, Union::layout);
  }

  private static boolean match(List<Schema> streams, Function<Column, Shape> layout) {
    List<Column> first = streams.get(0).columns();
    for (Schema stream : streams) {
      if (stream.isOpen() || stream.columns().size() != first.size()) {
        return false;
      }
      for (int i = 0; i < first.size(); i++) {
        Column column = stream.columns().get(i);
        if (!column.name().equals(first.get(i).name())
            || !layout.apply(column).equals(layout.apply(first.get(i)))) {
          return false;
        }
      }
    }
    return true;
  }

  private static Shape layoutWithoutTrimming(Column column) {
    return layout(column).with(Shape.Trait.TRIMS, false).with(Shape.Trait.MAY_TRIM, false);
  }

  private static Shape layout(Column column) {
    return column
        .shape()
        .with(Shape.Trait.EXACT, false)
        .with(Shape.Trait.VOLATILE, false)
        .with(Shape.Trait.MISDECLARED, false);
  }
}
