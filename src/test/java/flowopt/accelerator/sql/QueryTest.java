package flowopt.accelerator.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.accelerator.Refusal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
  private static List<String> terms(Where where) {
    return where.terms().stream()
        .map(term -> (term.isEquality() ? "key " : "") + term.text(index -> "p" + index))
        .toList();
  }

  private static List<String> terms(String sql) throws Refusal {
    return terms(Query.parse(sql).lookup().orElseThrow().where());
  }

  @Test
  void readsTheLookupsThatKettleWrites() throws Refusal {
    assertThat(
            terms(
                "SELECT a, `b c` AS d FROM s.t WHERE k = ?  AND v BETWEEN ? AND ?  AND w IS NULL ORDER BY a DESC"))
        .containsExactly("key (k = p0)", "(v BETWEEN p1 AND p2)", "(w IS NULL)");
    assertThat(
            terms(
                "SELECT a FROM t WHERE  ( ( k IS NULL AND  ? IS NULL  ) OR ( k = ?  ) )  AND  ( ( \"M\" > ? ) )"))
        .containsExactly("key (k = p1)", "(\"M\" > p2)");
    assertThat(
            terms(
                "SELECT tk FROM t WHERE h = ? AND ( ( k = ? ) OR ( k IS NULL AND ? IS NULL ) ) AND ( ( m = ? ) OR ( m IS NULL AND CAST(? AS VARCHAR(256)) IS NULL ) )"))
        .containsExactly("key (h = p0)", "key (k = p1)", "key (m = p3)");
    assertThat(
            terms(
                "SELECT tk, version, name, value, date FROM d WHERE k = ? AND ( f IS NULL OR f <= ? ) AND ? < t"))
        .containsExactly("key (k = p0)", "(f IS NULL OR f <= p1)", "(p2 < t)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT DISTINCT a FROM t WHERE k = ?",
        "SELECT count(*) FROM t WHERE k = ?",
        "SELECT *, a FROM t WHERE k = ?",
        "SELECT a FROM t WHERE k = ? LIMIT 1 OFFSET 1",
        "SELECT a FROM t WHERE k = ? LIMIT 0",
        "SELECT a FROM t WHERE k = ? LIMIT 1, 1",
        "SELECT a FROM t WHERE k = ? GROUP BY a",
        "SELECT a FROM t WHERE lower(k) = ?",
        "SELECT a FROM t WHERE k = ? AND b = 'why?'",
        "SELECT a FROM t JOIN u ON t.x = u.x WHERE k = ?"
      })
  void aQueryThatIsMoreThanALookupIsNone(String sql) throws Refusal {
    assertThat(Query.parse(sql).lookup()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a           | t.d DESC NULLS LAST, e | d DESC NULLS LAST, e
          d AS d      | d                      | d
          a AS "D"    | d                      | ''
          a           | d, 1                   | ''
          """)
  void anOrderIsKnownOnlyIfItNamesTheTablesColumns(String columns, String order, String known)
      throws Refusal {
    Lookup lookup =
        Query.parse("SELECT " + columns + " FROM t WHERE k = ? ORDER BY " + order).lookup().get();
    assertThat(
            String.join(
                ", ", lookup.order().stream().map(key -> key.textFor(key.column())).toList()))
        .isEqualTo(known);
  }

  @Test
  void findsEveryTableAndTheEndOfTheColumns() throws Refusal {
    Query query =
        Query.parse(
            "select extract(year from x.d), (select max(a) from u) from s.t x where k in"
                + " (select k from v where m = ?) order by (select 1 from w);");
    assertThat(query.tables()).map(TableName::toString).containsExactly("u", "s.t", "v", "w");
    assertThat(query.textWith("7")).contains("from u) , 7 from s.t").doesNotContain(";");
    assertThat(query.parameters()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT nextval('s') FROM t WHERE k = ?           | uses NEXTVAL
          SELECT NEXT VALUE FOR s FROM t WHERE k = ?       | uses NEXT
          SELECT s.nextval FROM t WHERE k = ?              | uses NEXTVAL
          SELECT a FROM t WHERE k = ? ORDER BY rand()      | calls the function RAND
          SELECT mine.lower(a) FROM t WHERE k = ?          | calls the function LOWER
          SELECT a FROM t WHERE k = ? FOR UPDATE           | uses FOR
          SELECT @n := a FROM t WHERE k = ?                | uses @
          SELECT a FROM t WHERE d < CURRENT_TIMESTAMP      | uses CURRENT_TIMESTAMP
          SELECT a /*! , f() */ FROM t WHERE k = ?         | a comment
          SELECT a FROM t WHERE k = ? -- note              | a comment
          SELECT a FROM t; DELETE FROM t                   | not understood
          SELECT a + ? FROM t                              | a parameter among the columns
          SELECT a FROM t UNION SELECT a FROM u            | not one SELECT
          DELETE FROM t WHERE k = ?                        | not one SELECT
          SELECT a FROM x.y.z                              | another database
          SELEKT                                           | not understood
          """)
  void refusesWhatMayDoMoreThanRead(String sql, String reason) {
    assertThatThrownBy(() -> Query.parse(sql))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(reason);
  }

  @Test
  void readsTheWritesThatKettleWrites() throws Refusal {
    Change insert = Change.parse("INSERT INTO t( a, \"B\") VALUES ( ?,  ? )");
    assertThat(insert.assigned()).containsExactly("a", "\"B\"");
    assertThat(insert.textFor(2)).endsWith("( ?,  ? ),(?,?)");
    assertThat(Change.parse("INSERT INTO t (a) VALUES ( ?)").inserts()).isTrue();
    Change update = Change.parse("UPDATE s.t SET a = ? , b = ? WHERE  ( ( k = ?  ) ) AND m LIKE ?");
    assertThat(terms(update.where())).containsExactly("key (k = p2)", "(m LIKE p3)");
    assertThat(Change.parse("DELETE FROM t WHERE k = ? ").table()).hasToString("t");
    assertThatThrownBy(() -> Change.parse("INSERT INTO t (a, b) VALUES (0, ?)"))
        .hasMessage("its SQL is not understood");
  }
}
