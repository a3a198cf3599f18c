package flowopt.accelerator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastTest {
  private static final String TABLE = "<lookup><table>t</table></lookup>";

  /** Steps are a type and its settings, and follow a source in a chain. */
  private static Flow flow(String database, String extra, String... steps) {
    StringBuilder xml = new StringBuilder("<step><name>s0</name><type>Dummy</type></step>");
    StringBuilder hops = new StringBuilder();
    for (int i = 1; i <= steps.length; i++) {
      String[] parts = steps[i - 1].split(" ", 2);
      xml.append(
          "<step><name>s%d</name><type>%s</type><connection>db</connection>%s</step>"
              .formatted(i, parts[0], parts[1]));
      hops.append(
          "<hop><from>s%d</from><to>s%d</to><enabled>Y</enabled></hop>".formatted(i - 1, i));
    }
    String text =
        "<transformation>%s<connection><name>db</name><server>far</server><type>%s</type></connection><order>%s</order>%s</transformation>"
            .formatted(extra, database, hops, xml);
    return Flow.parse("test.ktr", text.getBytes(UTF_8));
  }

  private static List<String> forecast(Flow flow) {
    return Forecast.of(flow).stream().map(one -> one.obstacle().orElse("fast")).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | InsertUpdate <commit>100</commit>                             | fast
          MYSQL      | DBJoin <sql>select a from t where k = ?</sql>                 | fast
          MYSQL      | DBJoin <sql>select a from ${T} where k = ?</sql>              | fast
          H2         | DimensionLookup <update>N</update>                            | fast
          H2         | DimensionLookup <update>Y</update>                            | do not write
          ORACLE     | DBLookup <cache>N</cache>                                     | not tried on ORACLE
          MARIADB    | DBJoin <sql>select f(a) from t where k = ?</sql>              | function F
          MARIADB    | DBLookup <cache>Y</cache><cache_load_all>Y</cache_load_all>   | whole table
          MARIADB    | Update <skip_lookup>Y</skip_lookup><use_batch>Y</use_batch>   | batches already
          MARIADB    | InsertUpdate <copies>2</copies>                               | its copies
          MARIADB    | Delete <copies>2</copies>                                     | fast
          MARIADB    | TableOutput <return_keys>Y</return_keys>                      | waits for the key
          MARIADB    | TableOutput <tablename_in_field>Y</tablename_in_field>        | several tables
          """)
  void saysWhatAStepsSettingsAllow(String database, String step, String expected) {
    assertThat(forecast(flow(database, "", step))).singleElement().asString().contains(expected);
  }

  @Test
  void aStepThatReadsWhatAnotherWritesIsStock() {
    Flow flow =
        flow(
            "POSTGRESQL",
            "",
            "DBLookup " + TABLE,
            "DBJoin <sql>select a from T where k = ?</sql>",
            "DBJoin <sql>select a from t2 where k = ?</sql>",
            "TableOutput <table>dwh.T</table>");
    String reason = "step 's4' writes the table that it reads";
    assertThat(forecast(flow)).containsExactly(reason, reason, "fast", "fast");
  }

  @Test
  void aSharedTransactionIsStock() {
    Flow flow =
        flow(
            "MARIADB",
            "<info><unique_connections>Y</unique_connections></info>",
            "Delete " + TABLE);
    assertThat(forecast(flow)).containsExactly(DatabaseStep.SHARED_TRANSACTION);
  }

  @Test
  void theMarkIsStoredOnceAndOnlyItsOwnVersionCounts() {
    Flow bare = flow("H2", "", "Delete " + TABLE);
    Flow marked = Flow.parse("m.ktr", AcceleratorMark.add(bare).toBytes());
    assertThat(AcceleratorMark.isOn(bare)).isFalse();
    assertThat(AcceleratorMark.isOn(marked)).isTrue();
    assertThat(AcceleratorMark.add(marked)).isSameAs(marked);
    assertThat(AcceleratorMark.isOn(AcceleratorMark.remove(marked))).isFalse();
    String newer = new String(marked.toBytes(), UTF_8).replace("<value>1<", "<value>2<");
    assertThat(AcceleratorMark.isOn(Flow.parse("n.ktr", newer.getBytes(UTF_8)))).isFalse();
  }

  @Test
  void anEmbeddedDatabaseHasNoRoundTripsToSave() {
    String served = new String(flow("H2", "", "DBLookup " + TABLE).toBytes(), UTF_8);
    Flow flow = Flow.parse("e.ktr", served.replace(">far<", "><").getBytes(UTF_8));
    assertThat(forecast(flow)).containsExactly(Forecast.EMBEDDED);
  }
}
