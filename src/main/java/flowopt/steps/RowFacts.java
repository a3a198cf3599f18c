package flowopt.steps;

import flowopt.steps.field.Column;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The part of {@link StepFacts} that {@link Rows} declares. */
public abstract class RowFacts {
  List<Column> keys = Collections.emptyList();
  List<Column> sortKeys = Collections.emptyList();
  OptionalLong sortBuffer = OptionalLong.empty();
  OptionalLong expectedRows = OptionalLong.empty();
  boolean understood = true;
  boolean drops;
  boolean multiplies;
  boolean blocks;
  boolean scramblesOrder;
  boolean sharesArrays;
  boolean mayUseSpareSlots;
  boolean seesSpareSlots;
  boolean mayHoldRows;
  boolean countsWrittenRows;
  boolean rowByRow;
  boolean needsRows = true;
  boolean asksForDeclaredFields;
  boolean givesRows;
  boolean isQuery;
  boolean recordsOrder;
  boolean delays;
  boolean fillsMemory;
  boolean assumesExactKeys;
  boolean keepsFirstOfKey;
  boolean keysFixRow;
  RowOrder orderWithinKey = RowOrder.DECISIVE;
  @Nullable Logic logic;
  Rows.@Nullable Keyed keyed;
  @Nullable String sequenceReason;

  /** If not, assume the worst of it: it may read, change, drop, add and reorder anything. */
  public boolean isUnderstood() {
    return understood;
  }

  public Optional<String> sequenceReason() {
    return Optional.ofNullable(sequenceReason);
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

  public boolean mayUseSpareSlots() {
    return mayUseSpareSlots || !understood;
  }

  public boolean seesSpareSlots() {
    return seesSpareSlots;
  }

  public boolean mayHoldRows() {
    return mayHoldRows || !understood;
  }

  public boolean mayCountWrittenRows() {
    return countsWrittenRows || !understood;
  }

  public boolean sharesArrays() {
    return sharesArrays;
  }

  public Optional<Logic> logic() {
    return Optional.ofNullable(logic);
  }

  public boolean fillsMemory() {
    return fillsMemory;
  }

  /** Whether it may fail for lack of rows, whatever feeds it. */
  public boolean needsRows() {
    return needsRows;
  }

  public boolean asksForDeclaredFields() {
    return asksForDeclaredFields;
  }

  /** Whether its rows are those of a query that the user wrote. */
  public boolean isQuery() {
    return isQuery;
  }

  public boolean givesRows() {
    return givesRows;
  }

  /** Whether the order of its rows decides nothing but the order in which it records them. */
  public boolean recordsOrder() {
    return recordsOrder;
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

  /** How much its result for a key depends on the order of that key's rows. */
  public RowOrder orderWithinKey() {
    return keysFixRow ? RowOrder.UNSEEN : hasExactKeys() ? orderWithinKey : RowOrder.DECISIVE;
  }

  /** As above, for keys that are identical. */
  public RowOrder orderWithinIdenticalKey() {
    return keysFixRow ? RowOrder.UNSEEN : orderWithinKey;
  }

  public boolean ignoresOrderWithinKey() {
    return orderWithinKey() == RowOrder.UNSEEN;
  }

  public boolean sorts() {
    return !sortKeys.isEmpty();
  }

  public List<Column> sortKeys() {
    return Collections.unmodifiableList(sortKeys);
  }

  /** Whether it is a sort that is stable with this many rows. */
  public boolean fitsBuffer(double rows) {
    return sortBuffer.isPresent() && rows <= sortBuffer.getAsLong();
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

  public OptionalLong expectedRows() {
    return expectedRows;
  }
}
