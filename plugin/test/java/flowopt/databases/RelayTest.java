package flowopt.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelayTest {
  @Test
  void countsRoundTrips() throws IOException, SQLException {
    try (TestDatabase database = Dbms.POSTGRESQL.create();
        Relay relay = new Relay(database, Duration.ofMillis(1));
        Connection connection = database.behind(relay).connect()) {
      long before = relay.roundTrips();
      for (int i = 0; i < 10; i++) {
        assertThat(TestDatabase.rows(connection, "SELECT " + i)).containsExactly("" + i);
      }

      assertThat(relay.roundTrips() - before).isEqualTo(10);
    }
  }

  @ParameterizedTest
  @CsvSource({"1,0", "2,1"})
  void aCutLosesTheRequestOrItsAnswer(int packet, int written) throws IOException, SQLException {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute("CREATE TABLE t (id integer)");
      try (Relay relay = new Relay(database, Duration.ZERO);
          Connection connection = database.behind(relay).connect()) {
        relay.cutAt(packet);

        assertThatThrownBy(() -> connection.createStatement().execute("INSERT INTO t VALUES (1)"))
            .hasMessageContaining("I/O error");
      }
      assertThat(database.rows("SELECT * FROM t")).hasSize(written);
    }
  }
}
