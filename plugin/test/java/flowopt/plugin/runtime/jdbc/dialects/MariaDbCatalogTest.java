package flowopt.plugin.runtime.jdbc.dialects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbCatalogTest {
  @ParameterizedTest
  @CsvSource({
    "SELECT ON t,false",
    "TRIGGER ON u,false",
    "TRIGGER ON t,true",
    "TRIGGER ON *,true",
    "TRIGGER ON *.*,true"
  })
  void anAccountThatOnlyLoadsNeverWritesPastATrigger(String grant, boolean holds) throws Exception {
    try (TestDatabase database = Dbms.MARIADB.create()) {
      String user = "loader_" + database.name();
      String account = user + "@'" + TestDatabase.HOST + "'";
      database.execute(
          "CREATE TABLE t (k integer)",
          "CREATE TABLE u (k integer)",
          "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.k = 1",
          "CREATE USER " + account + " IDENTIFIED BY '" + database.password() + "'",
          "GRANT SELECT, INSERT, UPDATE ON t TO " + account,
          "GRANT " + grant + " TO " + account);
      TableName name = Query.parse("SELECT k FROM t").tables().get(0);
      try (Connection own =
          DriverManager.getConnection(database.url(), user, database.password())) {
        MariaDb server = new MariaDb(own);
        assertThat(MariaDbCatalog.holdsTriggerPrivilege(server, name)).isEqualTo(holds);
        assertThatThrownBy(server.table(name)::checkWriting).hasMessageContaining("triggers");
      }
    }
  }
}
