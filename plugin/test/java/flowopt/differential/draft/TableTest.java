package flowopt.differential.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The data sets must differ as they claim, and keep true what the generator asserts. */
class TableTest {
  private static final List<Field> COLUMNS = List.of(Table.ID, new Field("qty", Domain.WHOLE));

  private static Table table(int seed) {
    Draft draft = new Draft(seed);
    Table table = new Table(draft, COLUMNS, 20);
    table.grows = true;
    return table;
  }

  @Test
  void eachDataSetHasItsSize() {
    Table table = table(0);

    assertThat(table.rows(DataSet.TODAY)).hasSize(20);
    assertThat(table.rows(DataSet.LARGE)).hasSize(200);
    assertThat(table.rows(DataSet.SPARSE)).hasSizeLessThanOrEqualTo(3);
    assertThat(table.rows(DataSet.EMPTY)).isEmpty();
  }

  @Test
  void todaysNullsBecomeValuesAndSomeValuesBecomeNull() {
    List<String> today = quantities(DataSet.TODAY);
    List<String> swapped = quantities(DataSet.SWAPPED);

    assertThat(today).contains("");
    assertThat(swapped).contains("");
    for (int i = 0; i < today.size(); i++) {
      if (today.get(i).isEmpty()) {
        assertThat(swapped.get(i)).isNotEmpty();
      } else {
        assertThat(swapped.get(i)).isIn("", today.get(i));
      }
    }
  }

  private static List<String> quantities(DataSet set) {
    return IntStream.range(0, 10)
        .mapToObj(seed -> table(seed).rows(set))
        .flatMap(List::stream)
        .map(row -> row.get(1))
        .toList();
  }

  @Test
  void keysAreThereOnceInEveryDataSet() {
    Table table = table(0);
    table.keys = List.of("7", "3");

    for (DataSet set : DataSet.values()) {
      assertThat(table.rows(set)).extracting(row -> row.get(0)).containsExactly("7", "3");
    }
  }

  @Test
  void rowsThatRepeatAKeyAreCopies() {
    Table table = table(0);
    table.repeats = true;

    for (DataSet set : List.of(DataSet.LARGE, DataSet.SWAPPED)) {
      List<List<String>> distinct = table.rows(set).stream().distinct().toList();
      assertThat(distinct).hasSizeLessThan(table.rows(set).size());
      assertThat(distinct).extracting(row -> row.get(0)).doesNotHaveDuplicates();
    }
  }
}
