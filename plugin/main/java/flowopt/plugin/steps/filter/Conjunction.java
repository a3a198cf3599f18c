package flowopt.plugin.steps.filter;

import flowopt.adaptive.Filters;
import flowopt.plugin.steps.Findings;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;

/**
 * The conditions of an Adaptive filter, as filters whose order cannot matter. One that fails lets
 * the row go on and leaves a note, which counts only if no other drops the row.
 */
final class Conjunction implements Filters<Object[]> {
  private final List<Condition> conditions;

  /** Rows from several hops each come with their own hop's metadata. */
  private final IdentityHashMap<RowMetaInterface, RowTest[]> compiled = new IdentityHashMap<>();

  private @Nullable RowMetaInterface layout;
  private RowTest[] tests = {};
  private @Nullable Failure failure;

  /** A condition that could not be evaluated. */
  static final class Failure {
    final int condition;
    final Throwable cause;

    Failure(int condition, Throwable cause) {
      this.condition = condition;
      this.cause = cause;
    }
  }

  Conjunction(List<Condition> conditions) {
    this.conditions = conditions;
  }

  /** The names that a condition reads, sorted. */
  static Set<String> fieldsOf(Condition condition) {
    Set<String> fields = new TreeSet<>();
    for (String field : condition.getUsedFields()) {
      if (!field.isEmpty()) {
        fields.add(field);
      }
    }
    return fields;
  }

  /** Call before each row. */
  @SuppressWarnings("ReferenceEquality")
  void expect(RowMetaInterface rowLayout) {
    failure = null;
    if (rowLayout != layout) {
      layout = rowLayout;
      tests = compiled.computeIfAbsent(rowLayout, this::compile);
    }
  }

  private RowTest[] compile(RowMetaInterface input) {
    // Other threads may hold the input's metadata, and its formatters are not safe to share.
    RowMetaInterface own = input.clone();
    RowTest[] result = new RowTest[conditions.size()];
    for (int i = 0; i < result.length; i++) {
      for (String name : fieldsOf(conditions.get(i))) {
        ValueMetaInterface field = own.searchValueMeta(name);
        if (field == null) {
          throw Findings.refusal("Filter.Error.NoField", i + 1, name);
        }
        // A descending sort leaves a flag that would turn every comparison round.
        field.setSortedDescending(false);
      }
      result[i] = ConditionCompiler.compile(conditions.get(i), own);
    }
    return result;
  }

  @Override
  public boolean passes(int condition, Object[] row) {
    try {
      return tests[condition].test(row);
    } catch (KettleValueException | RuntimeException | StackOverflowError e) {
      // The last is how a pattern fails on long text, which another condition may be there to drop.
      if (failure == null || condition < failure.condition) {
        failure = new Failure(condition, e);
      }
      return true;
    }
  }

  /** For a row that passed: the first condition, as listed, that failed on it. */
  @Nullable Failure failure() {
    return failure;
  }
}
