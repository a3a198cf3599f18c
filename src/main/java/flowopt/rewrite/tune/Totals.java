package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The fields ahead of a Calculator and a Memory group by, as keys and as amounts that may be added
 * up for each key beforehand. Whole numbers wrap around, so the sum of products is exactly the
 * product of the sum; a null amount or factor adds nothing either way.
 */
final class Totals {
  /** Inputs that must be the same within a subtotal. */
  final Set<Column> keys = new LinkedHashSet<>();

  /** Inputs that are only summed, be it after a multiplication by a key. */
  final Set<Column> amounts = new LinkedHashSet<>();

  private final Analysis analysis;
  private final Schema input;
  private final Set<String> groupKeys = new HashSet<>();

  /** The Calculator's results that follow from the keys, and those that grow with an amount. */
  private final Set<String> fixed = new HashSet<>();

  private final Set<String> products = new HashSet<>();

  private Totals(Analysis analysis, Schema input) {
    this.analysis = analysis;
    this.input = input;
  }

  /** Empty unless both steps would give the same for subtotals as for single rows. */
  static Optional<Totals> of(Analysis analysis, Step calculator, Step group) {
    Totals totals = new Totals(analysis, analysis.facts(calculator).input());
    analysis.facts(group).keys().forEach(key -> totals.groupKeys.add(key.key()));
    boolean splits =
        calculator.xml().all("calculation").stream().allMatch(totals::add)
            && analysis.facts(group).keys().stream().allMatch(key -> totals.addKey(key.name()))
            && group.xml().all("fields/field").stream().allMatch(totals::addAggregate)
            && totals.amounts.stream().noneMatch(totals.keys::contains);
    return splits ? Optional.of(totals) : Optional.empty();
  }

  static boolean counts(Element aggregate) {
    return aggregate.text("type").matches("(?i)COUNT_(ALL|ANY)");
  }

  private boolean add(Element line) {
    String name = Names.key(line.text("field_name"));
    String function = line.text("calc_type");
    String a = line.text("field_a");
    String b = line.text("field_b");
    // Kettle would give the result another name.
    if (input.lists(name) || fixed.contains(name) || products.contains(name)) {
      return false;
    }
    if (function.equals("MULTIPLY") && isFew(a) != isFew(b)) {
      products.add(name);
      return line.text("value_type").equals("Integer")
          && line.text("field_c").isEmpty()
          && addAmount(isFew(a) ? b : a)
          && wholeNumber(isFew(a) ? a : b).map(keys::add).isPresent();
    }
    // The field behind a key has as few values as the key.
    boolean copiesKey = function.equals("COPY_FIELD") && groupKeys.contains(name);
    boolean parses = copiesKey && line.text("value_type").equalsIgnoreCase("Integer");
    boolean splits =
        Stream.of(function.equals("CONSTANT") ? "" : a, b, line.text("field_c"))
            .filter(operand -> !operand.isEmpty() && !fixed.contains(Names.key(operand)))
            .allMatch(
                operand ->
                    (copiesKey || isFew(operand))
                        && (parses ? wholeNumberOrText(operand) : wholeNumber(operand))
                            .map(keys::add)
                            .isPresent());
    fixed.add(name);
    return splits;
  }

  /** Whether the field has few values within a group, as a price from a lookup has. */
  private boolean isFew(String name) {
    return groupKeys.contains(Names.key(name))
        || input
            .find(name)
            .flatMap(column -> analysis.flow().find(column.value().stepKey()))
            .filter(maker -> maker.is("StreamLookup") || maker.is("Constant"))
            .isPresent();
  }

  private boolean addKey(String name) {
    return fixed.contains(Names.key(name)) || plain(name).map(keys::add).isPresent();
  }

  private boolean addAggregate(Element aggregate) {
    String subject = aggregate.text("subject");
    if (counts(aggregate)) {
      return plain(subject).isPresent() || subject.isEmpty();
    }
    return aggregate.text("type").equalsIgnoreCase("SUM")
        && (products.contains(Names.key(subject)) || addAmount(subject));
  }

  private boolean addAmount(String name) {
    return wholeNumber(name).map(amounts::add).isPresent();
  }

  private Optional<Column> wholeNumber(String name) {
    return plain(name)
        .filter(column -> column.type() == FieldType.INTEGER)
        .filter(column -> column.shape().equalMeansIdentical());
  }

  /** Of plain text only null and the empty one are equal but not identical, and parse alike. */
  private Optional<Column> wholeNumberOrText(String name) {
    Optional<Column> text =
        plain(name)
            .filter(column -> column.type() == FieldType.STRING)
            .filter(column -> column.shape().comparesPlainly() && !column.shape().mayTrim());
    return text.isPresent() ? text : wholeNumber(name);
  }

  private Optional<Column> plain(String name) {
    return input.find(name).filter(column -> !column.shape().has(Shape.Trait.LAZY));
  }
}
