package flowopt.analysis.equivalence;

import flowopt.steps.Digest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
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

  /** In the order in which they were made. */
  private final List<Term> tests;

  private final String[] sortedIds;

  private @Nullable String id;

  private Selection(String base, List<String> layers, List<Term> tests, String[] sortedIds) {
    this.sortedIds = sortedIds;
    this.base = base;
    this.layers = layers;
    this.tests = tests;
  }

  static Selection of(String base) {
    return new Selection(base, Collections.emptyList(), Collections.emptyList(), new String[0]);
  }

  Selection passing(Collection<Term> more) {
    List<Term> all = new ArrayList<>(tests.size() + more.size());
    all.addAll(tests);
    String[] ids = Arrays.copyOf(sortedIds, tests.size() + more.size());
    for (Term test : more) {
      int at = -1 - Arrays.binarySearch(ids, 0, all.size(), test.id);
      if (at >= 0) {
        System.arraycopy(ids, at, ids, at + 1, all.size() - at);
        ids[at] = test.id;
        all.add(test);
      }
    }
    return new Selection(base, layers, all, Arrays.copyOf(ids, all.size()));
  }

  private boolean hasPassed(Term test) {
    return Arrays.binarySearch(sortedIds, test.id) >= 0;
  }

  Selection passing(Term test) {
    return passing(Collections.singletonList(test));
  }

  Selection withLayer(String layer) {
    List<String> all = new ArrayList<>(layers);
    all.add(layer);
    return new Selection(base, all, tests, sortedIds);
  }

  /** The tests that do not follow from the others. */
  List<Term> tests() {
    return DayTests.essential(tests);
  }

  /** The rows that there would be if these tests were made later. */
  Selection without(Predicate<Term> postponed) {
    List<Term> left = tests();
    left.removeIf(postponed);
    return new Selection(base, layers, NONE.tests, NONE.sortedIds).passing(left);
  }

  /** Whether each of these rows stems from one that the other has too. */
  boolean isWithin(Selection other) {
    return base.equals(other.base) && !lacks(other).isPresent();
  }

  /** As {@link #isWithin}, and no row is here more often. */
  boolean isAtMost(Selection other) {
    return isWithin(other) && other.layers.containsAll(layers);
  }

  /** A test that the other's rows have passed and these have not. */
  Optional<Term> lacks(Selection other) {
    return other.tests.stream().filter(test -> !hasPassed(test)).findFirst();
  }

  /** Equal for two selections only if they have the same rows. */
  String id() {
    if (id == null) {
      Selection essential = tests().size() == tests.size() ? this : without(test -> false);
      id = Digest.of(base, layers, Arrays.asList(essential.sortedIds));
    }
    return id;
  }
}
