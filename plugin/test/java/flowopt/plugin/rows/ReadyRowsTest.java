package flowopt.plugin.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.pentaho.di.core.BlockingRowSet;
import org.pentaho.di.core.QueueRowSet;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.row.RowMeta;

class ReadyRowsTest {
  @Test
  void takesTheWaitingRowsInOrderFromEitherKindOfRowSet() {
    for (RowSet rowSet : List.of(new BlockingRowSet(10), new QueueRowSet())) {
      for (long id = 0; id < 5; id++) {
        rowSet.putRow(new RowMeta(), new Object[] {id});
      }
      ReadyRows ready = new ReadyRows(rowSet);
      List<Object[]> rows = new ArrayList<>();

      assertThat(List.of(ready.moveTo(rows, 3), ready.moveTo(rows, 3), ready.moveTo(rows, 3)))
          .containsExactly(3, 2, 0);
      assertThat(rows).extracting(row -> row[0]).containsExactly(0L, 1L, 2L, 3L, 4L);
      assertThat(rowSet.size()).isZero();
      assertThat(ready.takesAllAtOnce()).isEqualTo(rowSet instanceof BlockingRowSet);
    }
  }
}
