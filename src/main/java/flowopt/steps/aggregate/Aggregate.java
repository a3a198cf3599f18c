package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Part;
import flowopt.steps.RowOrder;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One aggregate of Group by or Memory group by. */
final class Aggregate {
  private static final double FULL_PERCENTILE = 100;

  /** The names are Kettle's codes. */
  private enum Kind {
    SUM,
    AVERAGE,
    CUM_SUM,
    CUM_AVG,
    MEDIAN,
    PERCENTILE,
    PERCENTILE_NEAREST_RANK,
    STD_DEV,
    STD_DEV_SAMPLE,
    MIN,
    MAX,
    FIRST,
    LAST,
    FIRST_INCL_NULL,
    LAST_INCL_NULL,
    CONCAT_COMMA,
    CONCAT_STRING,
    COUNT_ALL,
    COUNT_DISTINCT,
    COUNT_ANY
  }

  private final Element xml;
  private final Kind kind;
  private final Shape subject;
  private final Part part;

  private Aggregate(Element xml, Kind kind, Shape subject, Part part) {
    this.part = part;
    this.xml = xml;
    this.kind = kind;
    this.subject = subject;
  }

  /** Declares what the step's aggregates read, and whether they can throw. */
  static List<Aggregate> readAll(Declaration step) {
    List<Aggregate> aggregates = new ArrayList<>();
    for (Element field : step.xml().all("fields/field")) {
      Optional<Kind> kind =
          Arrays.stream(Kind.values())
              .filter(known -> known.name().equalsIgnoreCase(field.text("type")))
              .findAny();
      if (!kind.isPresent()) {
        step.notUnderstood(
            "the aggregate " + Names.quote(field.text("aggregate")) + " has an unknown type");
        continue;
      }
      List<Shape> subject = new ArrayList<>();
      Part part = step.part(field, () -> subject.add(readSubject(step, field, kind.get())));
      Aggregate aggregate = new Aggregate(field, kind.get(), subject.get(0), part);
      if (aggregate.canThrow()) {
        String reason = "the aggregate " + Names.quote(aggregate.name()) + " fails on some values";
        step.within(part, () -> step.canThrow(reason));
      }
      aggregates.add(aggregate);
    }
    return aggregates;
  }

  private static Shape readSubject(Declaration step, Element field, Kind kind) {
    if (kind == Kind.COUNT_ANY) {
      // It counts rows, but takes the mask of its subject if there is such a field.
      String name = field.text("subject");
      step.fields().sensitiveTo(name::equalsIgnoreCase);
      if (step.fields().current().lists(name)) {
        step.fields().ignores(step.fields().require(name), Aspect.allBut(Aspect.MASK));
      }
      return Shape.of(FieldType.INTEGER);
    }
    Column subject = step.fields().read(field.at("subject"));
    // Distinct values are told apart by Java's own comparison.
    if (kind != Kind.COUNT_DISTINCT) {
      step.fields().ignores(subject, Aspect.OBJECT);
    }
    return subject.shape();
  }

  void append(Declaration step, Shape shape) {
    step.within(part, () -> step.fields().append(name(), shape));
  }

  String name() {
    return xml.text("aggregate");
  }

  boolean counts() {
    return kind == Kind.COUNT_ALL || kind == Kind.COUNT_DISTINCT || kind == Kind.COUNT_ANY;
  }

  boolean isCumulative() {
    return kind == Kind.CUM_SUM || kind == Kind.CUM_AVG;
  }

  /** Whether Memory group by has this kind. */
  boolean worksInMemory() {
    return !isCumulative() && kind != Kind.STD_DEV_SAMPLE && kind != Kind.PERCENTILE_NEAREST_RANK;
  }

  boolean failsOnNullInMemory() {
    return kind == Kind.STD_DEV;
  }

  /** KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO knows a zero only for numbers and text. */
  boolean failsWithoutRows() {
    return picks()
        ? !subject.type().isNumeric() && subject.type() != FieldType.STRING
        : lacksRank();
  }

  /** The nearest rank among no values is out of bounds. */
  private boolean lacksRank() {
    return kind == Kind.PERCENTILE_NEAREST_RANK || (kind == Kind.PERCENTILE && !hasPercentile());
  }

  boolean sumsLazyValues() {
    return sums() && subject.has(Trait.LAZY);
  }

  private boolean sums() {
    return kind == Kind.SUM || kind == Kind.AVERAGE || isCumulative();
  }

  private boolean concatenates() {
    return kind == Kind.CONCAT_COMMA || kind == Kind.CONCAT_STRING;
  }

  /** Whether the result is one of the subject's values. */
  private boolean picks() {
    return kind.compareTo(Kind.MIN) >= 0 && kind.compareTo(Kind.LAST_INCL_NULL) <= 0;
  }

  private boolean canThrow() {
    if (lacksRank()) {
      return true;
    }
    if (counts() || picks() || concatenates()) {
      return kind == Kind.COUNT_DISTINCT && subject.type() == FieldType.BINARY;
    }
    return !subject.type().isNumeric();
  }

  private boolean hasPercentile() {
    try {
      double percentile = Double.parseDouble(xml.text("valuefield"));
      return percentile > 0 && percentile <= FULL_PERCENTILE;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  /** How much the result depends on the order of the rows. */
  RowOrder order() {
    switch (kind) {
      case SUM:
      case AVERAGE:
        boolean exact =
            subject.type() == FieldType.INTEGER || subject.type() == FieldType.BIG_NUMBER;
        return exact && !subject.has(Trait.MISDECLARED) ? RowOrder.UNSEEN : RowOrder.SEEN;
      case MEDIAN:
      case PERCENTILE:
      case PERCENTILE_NEAREST_RANK:
        return subject.type() == FieldType.INTEGER ? RowOrder.UNSEEN : RowOrder.SEEN;
      case STD_DEV:
      case STD_DEV_SAMPLE:
        return RowOrder.SEEN;
      case MIN:
      case MAX:
        return subject.equalMeansIdentical() ? RowOrder.UNSEEN : RowOrder.DECISIVE;
      default:
        return counts() ? RowOrder.UNSEEN : RowOrder.DECISIVE;
    }
  }

  /** The shape in a row that stands for a group, where a picked value keeps its metadata. */
  Shape shape() {
    if (picks()) {
      // KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO turns null into empty text.
      return subject.with(Trait.EXACT, subject.has(Trait.EXACT) && !subject.type().mayBeText());
    }
    if (counts() || concatenates()) {
      return Shape.of(counts() ? FieldType.INTEGER : FieldType.STRING);
    }
    boolean keepsType = subject.type().isNumeric() || subject.type() == FieldType.UNKNOWN;
    return Shape.of(sums() && keepsType ? subject.type() : FieldType.NUMBER);
  }

  /**
   * Kettle 9.5 copies the subject's flags and storage to a converted result; 8.1 does neither. A
   * sum puts the storage right at its first value.
   */
  Shape shapeInMemory() {
    boolean copies = picks() || sums();
    boolean lazy = copies && subject.has(Trait.LAZY);
    return lazy && (kind != Kind.SUM || !subject.type().isNumeric())
        ? Shape.UNKNOWN
        : shape()
            .with(Trait.LAZY, lazy)
            .with(Trait.COLLATED, copies && !subject.comparesPlainly())
            // A compatibility setting of kettle.properties makes every sum a Number.
            .with(
                Trait.MISDECLARED,
                subject.has(Trait.MISDECLARED) || (sums() && shape().type() != FieldType.NUMBER));
  }

  /** The shape where the metadata is made anew from the subject's type, whatever the value is. */
  Shape freshShape() {
    boolean mismatched = picks() ? subject.has(Trait.LAZY) : sums() && !subject.type().isNumeric();
    if (mismatched) {
      return Shape.UNKNOWN;
    }
    return Shape.of(
        kind == Kind.CUM_AVG && subject.type() == FieldType.INTEGER
            ? FieldType.NUMBER
            : shape().type());
  }
}
