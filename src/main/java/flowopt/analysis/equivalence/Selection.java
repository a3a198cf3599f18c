package flowopt.analysis.equivalence;

import flowopt.steps.Digest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a stream has: those of some base that pass a set of tests, in whatever order the tests
 * were made. Immutable.
 */
final class Selection {
  static final Selection NONE = of("");

  /** A source, a union, or a step that nothing may pass. */
  final String base;

  /** What was done to the rows in an order that counts, such as multiplying them. */
  final List<String> layers;

  private final Map<String, Term> tests;
  private @Nullable String id;

  private Selection(String base, List<String> layers, Map<String, Term> tests) {
    this.base = base;
    this.layers = layers;
    this.tests = tests;
  }

  static Selection of(String base) {
    return new Selection(base, Collections.emptyList(), Collections.emptyMap());
  }

  Selection passing(Collection<Term> more) {
    Map<String, Term> all = new LinkedHashMap<>(tests);
    more.forEach(test -> all.putIfAbsent(test.id, test));
    return new Selection(base, layers, all);
  }

  Selection passing(Term test) {
    return passing(Collections.singletonList(test));
  }

  Selection withLayer(String layer) {
    List<String> all = new ArrayList<>(layers);
    all.add(layer);
    return new Selection(base, all, tests);
  }

  /** The tests that do not follow from the others. */
  List<Term> tests() {
    return DayTests.essential(tests.values());
  }

  /** The rows that there would be if these tests were made later. */
  Selection without(Predicate<Term> postponed) {
    List<Term> left = tests();
    left.removeIf(postponed);
    return new Selection(base, layers, Collections.emptyMap()).passing(left);
  }

  /** Whether each of these rows stems from one that the other has too. */
  boolean isWithin(Selection other) {
    return base.equals(other.base) && tests.keySet().containsAll(other.tests.keySet());
  }

  /** As {@link #isWithin}, and no row is here more often. */
  boolean isAtMost(Selection other) {
    return isWithin(other) && other.layers.containsAll(layers);
  }

  /** A test that the other's rows have passed and these have not. */
  Optional<Term> lacks(Selection other) {
    return other.tests.values().stream().filter(test -> !tests.containsKey(test.id)).findFirst();
  }

  /** Equal for two selections only if they have the same rows. */
  String id() {
    if (id == null) {
      id =
          Digest.of(
              base,
              layers,
              tests().stream().map(test -> test.id).sorted().collect(Collectors.toList()));
    }
    return id;
  }
}
