package flowopt.steps;

import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The part of {@link StepFacts} that {@link Fields} declares. */
public abstract class FieldFacts extends RowFacts {
  final List<Restamp> restamps = new ArrayList<>();
  final Map<Column, String> presumed = new LinkedHashMap<>();
  final Set<String> staleNames = new HashSet<>();
  final Map<Value, FieldType> parsed = new LinkedHashMap<>();
  final List<Read> reads = new ArrayList<>();
  final Set<Value> mentioned = new HashSet<>();
  final Set<Value> converted = new HashSet<>();
  final Set<String> touched = new HashSet<>();
  Schema input = Schema.EMPTY;
  Schema output = Schema.EMPTY;
  final List<Predicate<String>> sensitivities = new ArrayList<>(0);
  boolean readsAll;
  boolean readsVolatile;
  boolean overwrites;
  boolean cutsText;
  boolean rebuildsRow;
  boolean learntFromProfile;
  boolean removesFields;
  boolean namesByVariable;
  Handover handover = Handover.MAY_COPY;
  @Nullable Set<String> declaredNames;
  @Nullable Carrier carrier;
  private @Nullable List<Column> altered;
  final List<Column> created = new ArrayList<>();

  /** The main input's columns. */
  public Schema input() {
    return input;
  }

  public Schema output() {
    return output;
  }

  /**
   * The columns that may be missing, so that the step fails at its first row, each with the cause.
   */
  public Map<Column, String> presumed() {
    return Collections.unmodifiableMap(presumed);
  }

  /** The text values that it may turn into numbers, each with the first such type. */
  public Map<Value, FieldType> parsed() {
    return Collections.unmodifiableMap(parsed);
  }

  public List<Restamp> restamps() {
    return Collections.unmodifiableList(restamps);
  }

  public List<Read> reads() {
    return Collections.unmodifiableList(reads);
  }

  public boolean readsAll() {
    return readsAll;
  }

  /** The input values without which the step fails: those it reads, changes, lists or removes. */
  public Set<Value> mentioned() {
    return Collections.unmodifiableSet(mentioned);
  }

  /** The output columns that this step added or overwrote. */
  public List<Column> created() {
    return Collections.unmodifiableList(created);
  }

  /** The lazy values that it converts. */
  public Set<Value> converted() {
    return Collections.unmodifiableSet(converted);
  }

  /** The keys of the names that it adds, overwrites, removes or renames, temporary ones too. */
  public Set<String> touchedNames() {
    return Collections.unmodifiableSet(touched);
  }

  public boolean isSensitiveTo(String fieldName) {
    for (Predicate<String> sensitivity : sensitivities) {
      if (sensitivity.test(fieldName)) {
        return true;
      }
    }
    return false;
  }

  /** Present if the step keeps only the fields that it lists. */
  public Optional<Carrier> carrier() {
    return Optional.ofNullable(carrier);
  }

  public boolean overwrites() {
    return overwrites;
  }

  /** Whether a row that passes can differ in any way from the row that came in. */
  public boolean changesFields() {
    return !understood
        || rebuildsRow
        || carrier != null
        || !touched.isEmpty()
        || !converted.isEmpty()
        || !output.equals(input);
  }

  /** Whether every input column comes out as it came in. */
  public boolean onlyAdds() {
    return understood
        && !rebuildsRow
        && carrier == null
        && !overwrites
        && converted.isEmpty()
        && touched.size() == created.size()
        && output.columns().size() == input.columns().size() + created.size();
  }

  /** The columns that disappear, and those that appear or change. */
  public List<Column> altered() {
    if (altered == null) {
      List<Column> columns = new ArrayList<>(onlyAdds() ? created : Collections.emptyList());
      if (!onlyAdds()) {
        Set<String> left = new HashSet<>();
        output.columns().forEach(column -> left.add(column.key()));
        input.columns().stream()
            .filter(column -> !left.contains(column.key()))
            .forEach(columns::add);
        output.columns().stream()
            .filter(column -> touched.contains(column.key()) || converted.contains(column.value()))
            .forEach(columns::add);
      }
      altered = Collections.unmodifiableList(columns);
    }
    return altered;
  }

  /** Whether the output is made from other columns than the main input's. */
  public boolean rebuildsRow() {
    return rebuildsRow;
  }

  public boolean learntFromProfile() {
    return learntFromProfile;
  }

  public Handover handover() {
    return handover;
  }

  /** The keys of the only fields that Kettle knows it to have before it runs, if not all. */
  public Optional<Set<String>> declaredNames() {
    return Optional.ofNullable(declaredNames);
  }

  /**
   * Whether a variable stands for a name. Kettle may list the step's fields without filling it in.
   */
  public boolean namesByVariable() {
    return namesByVariable;
  }

  public Set<String> staleNames() {
    return Collections.unmodifiableSet(staleNames);
  }

  public boolean removesFields() {
    return removesFields;
  }

  /** Whether it reads a value that differs from run to run. */
  public boolean readsVolatile() {
    return readsVolatile;
  }
}
