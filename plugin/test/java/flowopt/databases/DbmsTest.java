package flowopt.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DbmsTest {
  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL,PostgreSQL",
    "MARIADB,MariaDB",
    "MYSQL_DRIVER,MySQL",
    "H2,H2",
    "HSQLDB,HSQL",
    "DERBY,Apache Derby",
    "SQLITE,SQLite"
  })
  void eachDatabaseIsNewAndHasItsOwnDriver(Dbms dbms, String driver) throws SQLException {
    try (TestDatabase one = dbms.create();
        TestDatabase other = dbms.create();
        Connection connection = one.connect()) {
      one.execute("CREATE TABLE t (id integer, s varchar(9))", "INSERT INTO t VALUES (1, 'é')");
      other.execute("CREATE TABLE t (id integer)");

      assertThat(one.rows("SELECT * FROM t")).containsExactly("1|é");
      assertThat(other.rows("SELECT * FROM t")).isEmpty();
      assertThat(connection.getMetaData().getDriverName()).startsWith(driver);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aServerWantsItsPassword(Dbms dbms) {
    try (TestDatabase database = dbms.create()) {
      TestDatabase guess = new TestDatabase(dbms, database.port(), database.name(), "guess");

      assertThatThrownBy(guess::connect).hasMessageContaining("password");
    }
  }
}
