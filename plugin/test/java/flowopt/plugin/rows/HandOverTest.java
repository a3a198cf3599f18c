package flowopt.plugin.rows;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.BlockingBatchingRowSet;
import org.pentaho.di.core.BlockingRowSet;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.row.RowMeta;

class HandOverTest {
  private static final int CAPACITY = 1_000;
  private static final RowMeta LAYOUT = new RowMeta();

  private static RowSet fast() {
    RowSet rowSet = new BlockingRowSet(CAPACITY);
    assertThat(HandOver.speedUp(rowSet)).isTrue();
    return rowSet;
  }

  private static boolean put(RowSet rowSet, long id) {
    return rowSet.putRowWait(LAYOUT, new Object[] {id}, 1, MILLISECONDS);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "999, false", "1000, true", "100000, true", "100001, false"})
  void onlyRowSetsOfAUsualSizeAreChanged(int size, boolean changed) {
    RowSet rowSet = new BlockingRowSet(size);
    assertThat(HandOver.speedUp(rowSet)).isEqualTo(changed);
    assertThat(InnerQueue.of(rowSet) instanceof PollingQueue).isEqualTo(changed);
    assertThat(InnerQueue.of(rowSet).remainingCapacity()).isEqualTo(size);
  }

  @Test
  void aRowSetWithRowsOrOfAnotherKindStays() {
    RowSet used = new BlockingRowSet(2 * CAPACITY);
    put(used, 7);
    assertThat(HandOver.speedUp(used)).isFalse();
    assertThat(used.getRowImmediate()).containsExactly(7L);
    assertThat(HandOver.speedUp(new BlockingBatchingRowSet(CAPACITY))).isFalse();
  }

  @Test
  void answersAsKettlesOwnWhenEmptyFullOrCleared() {
    for (RowSet rowSet : List.of(new BlockingRowSet(CAPACITY), fast())) {
      assertThat(rowSet.getRowWait(1, MILLISECONDS)).isNull();
      assertThat(rowSet.putRow(LAYOUT, null)).isFalse();
      assertThat(LongStream.range(0, CAPACITY + 5).filter(id -> put(rowSet, id))).hasSize(CAPACITY);
      assertThat(rowSet.size()).isEqualTo(CAPACITY);
      assertThat(rowSet.getRow()).containsExactly(0L);
      assertThat(put(rowSet, -1)).isTrue();

      List<Object[]> rows = new ArrayList<>();
      assertThat(new ReadyRows(rowSet).moveTo(rows, 2)).isEqualTo(2);
      assertThat(rows).extracting(row -> row[0]).containsExactly(1L, 2L);
      rowSet.clear();
      assertThat(rowSet.getRowImmediate()).isNull();
    }
  }

  @Test
  void anInterruptEndsAWait() {
    for (RowSet rowSet : List.of(new BlockingRowSet(CAPACITY), fast())) {
      Thread.currentThread().interrupt();
      assertThat(rowSet.getRowWait(10, MINUTES)).isNull();
      assertThat(Thread.interrupted()).isFalse();
    }
  }

  @Test
  void everyRowOfTwoWritersArrivesOnceAndInItsWritersOrder() {
    int count = 50_000;
    RowSet rowSet = fast();
    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (int writer = 0; writer < 2; writer++) {
      int name = writer;
      Runnable write =
          () -> {
            for (int id = 0; id < count; id++) {
              rowSet.putRowWait(LAYOUT, new Object[] {name, id}, 1, MINUTES);
            }
          };
      writers.add(CompletableFuture.runAsync(write, task -> new Thread(task).start()));
    }
    int[] next = new int[2];
    for (int read = 0; read < 2 * count; read++) {
      Object[] row = rowSet.getRowWait(1, MINUTES);
      assertThat(row[1]).isEqualTo(next[(int) row[0]]++);
    }
    writers.forEach(CompletableFuture::join);
    assertThat(rowSet.size()).isZero();
  }
}
