package flowopt.steps;

import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one step does in its place, as its {@link Declaration} said. Read-only outside this package.
 * {@link Fields} and {@link Rows} define the terms.
 */
public final class StepFacts {
  final Step step;
  final List<Link> links = new ArrayList<>();
  final List<Read> reads = new ArrayList<>();
  final Set<Value> mentioned = new HashSet<>();
  final Set<Value> converted = new HashSet<>();
  final Set<String> touched = new HashSet<>();
  final Set<String> tablesRead = new HashSet<>();
  final Set<String> tablesWritten = new HashSet<>();
  Schema input = Schema.EMPTY;
  Schema output = Schema.EMPTY;
  Predicate<String> sensitivity = name -> false;
  List<Column> keys = Collections.emptyList();
  List<Column> sortKeys = Collections.emptyList();
  OptionalLong sortBuffer = OptionalLong.empty();
  OptionalLong expectedRows = OptionalLong.empty();
  boolean understood = true;
  boolean readsAll;
  boolean readsVolatile;
  boolean overwrites;
  boolean rebuildsRow;
  boolean learntFromProfile;
  boolean drops;
  boolean multiplies;
  boolean blocks;
  boolean scramblesOrder;
  boolean sharesArrays;
  boolean respectsEquality;
  boolean ignoresOrderWithinKey;
  boolean assumesExactKeys;
  boolean keepsFirstOfKey;
  boolean keysFixRow;
  boolean concatenates;
  boolean waitsForWatched;
  boolean isVolatile;
  boolean mayShareFormatter;
  final Set<Value> formatted = new HashSet<>();
  Rows.@Nullable Keyed keyed;
  @Nullable Carrier carrier;
  @Nullable Join join;
  @Nullable String sequenceReason;
  @Nullable String throwReason;
  @Nullable String lazyReason;
  @Nullable String fixedReason;
  @Nullable String effectReason;
  private @Nullable List<Column> altered;
  private final List<Column> created = new ArrayList<>();

  StepFacts(Step step) {
    this.step = step;
  }

  void finish(Optional<List<Column>> observed) {
    if (!understood) {
      output = observed.map(this::named).orElseGet(() -> Schema.open(step.name(), Shape.UNKNOWN));
      learntFromProfile = observed.isPresent();
      readsAll = true;
      readsVolatile |= input.mayHave(Shape.Trait.VOLATILE);
      sortKeys = Collections.emptyList();
      keyed = null;
      join = null;
      concatenates = false;
    }
    for (Column column : output.columns()) {
      if (column.value().stepKey().equals(step.key())) {
        created.add(column);
      }
    }
    if (isVolatile || readsVolatile) {
      created.replaceAll(column -> column.shaped(column.shape().with(Shape.Trait.VOLATILE)));
      for (Column column : created) {
        output = output.replace(column.name(), column);
      }
    }
  }

  /**
   * A run shows the metadata of a step that is not understood, but not whether its values fit: some
   * steps leave them under their neighbours' types. Only a source has no row to mix up.
   */
  private Schema named(List<Column> observed) {
    List<Column> columns = new ArrayList<>(observed);
    if (!input.equals(Schema.EMPTY)) {
      columns.replaceAll(column -> column.shaped(Shape.UNKNOWN));
    }
    return Schema.of(columns);
  }

  public Step step() {
    return step;
  }

  /** The main input's columns. */
  public Schema input() {
    return input;
  }

  public Schema output() {
    return output;
  }

  /** If not, assume the worst of it: it may read, change, drop, add and reorder anything. */
  public boolean isUnderstood() {
    return understood;
  }

  /** Why nothing may pass this step, whatever its neighbours are. */
  public Optional<String> fixedReason() {
    return Optional.ofNullable(effectReason == null || !understood ? fixedReason : effectReason);
  }

  /** Why the step is a target, which measuring must not run. */
  public Optional<String> effectReason() {
    return Optional.ofNullable(effectReason);
  }

  public Optional<String> throwReason() {
    return Optional.ofNullable(lazyReason == null ? throwReason : lazyReason);
  }

  /** Whether it can throw even if every lazily converted value is valid. */
  public boolean throwsOnCleanValues() {
    return throwReason != null;
  }

  public Optional<String> sequenceReason() {
    return Optional.ofNullable(sequenceReason);
  }

  public List<Link> links() {
    return Collections.unmodifiableList(links);
  }

  /** Whether a link gives the hop from this step another role than main input. */
  public boolean namesInput(String stepKey) {
    return names(Link.Role.INFO, stepKey) || names(Link.Role.INPUT, stepKey);
  }

  public boolean names(Link.Role role, String stepKey) {
    for (Link link : links) {
      if (link.role() == role && link.stepKey().equals(stepKey)) {
        return true;
      }
    }
    return false;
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
    return sensitivity.test(fieldName);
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

  public boolean drops() {
    return drops;
  }

  public boolean multiplies() {
    return multiplies;
  }

  public boolean blocks() {
    return blocks;
  }

  public boolean scramblesOrder() {
    return scramblesOrder;
  }

  public boolean sharesArrays() {
    return sharesArrays;
  }

  public boolean respectsEquality() {
    return respectsEquality;
  }

  public Optional<Rows.Keyed> keyed() {
    return Optional.ofNullable(keyed);
  }

  public List<Column> keys() {
    return Collections.unmodifiableList(keys);
  }

  /** Whether it makes no difference which row of a key gives the key's values. */
  public boolean hasExactKeys() {
    return assumesExactKeys || keys.stream().allMatch(key -> key.shape().equalMeansIdentical());
  }

  public boolean keepsFirstOfKey() {
    return keepsFirstOfKey;
  }

  /** Whether the user asserted that its rows of one key are equal in every field. */
  public boolean keysFixRow() {
    return keysFixRow;
  }

  public boolean ignoresOrderWithinKey() {
    return keysFixRow || (ignoresOrderWithinKey && hasExactKeys());
  }

  public boolean sorts() {
    return !sortKeys.isEmpty();
  }

  public List<Column> sortKeys() {
    return Collections.unmodifiableList(sortKeys);
  }

  public OptionalLong sortBuffer() {
    return sortBuffer;
  }

  /** Whether the result for a row depends on that row alone, and the order is kept. */
  public boolean worksRowByRow() {
    return understood
        && sequenceReason == null
        && keyed == null
        && !sorts()
        && !blocks
        && !scramblesOrder;
  }

  public boolean isVolatile() {
    return isVolatile;
  }

  /** Whether it must not run twice at once; see {@link Declaration#matchesTextOf}. */
  public boolean mayShareFormatter() {
    return mayShareFormatter;
  }

  /** Whether what it gets from a column that it reads depends on that column's format. */
  public boolean usesFormatOf(Column column) {
    return column.shape().has(Shape.Trait.LAZY)
        || column.shape().mayTrim()
        || formatted.contains(column.value());
  }

  /** Whether it reads a value that differs from run to run. */
  public boolean readsVolatile() {
    return readsVolatile;
  }

  public Optional<Join> join() {
    return Optional.ofNullable(join);
  }

  public boolean concatenates() {
    return concatenates;
  }

  public OptionalLong expectedRows() {
    return expectedRows;
  }

  /** Keys of bare table names; the empty one stands for any table. */
  public Set<String> tablesRead() {
    return Collections.unmodifiableSet(tablesRead);
  }

  public Set<String> tablesWritten() {
    return Collections.unmodifiableSet(tablesWritten);
  }

  /** Whether it reads no row until the steps that it watches have finished. */
  public boolean waitsForWatched() {
    return waitsForWatched;
  }
}
