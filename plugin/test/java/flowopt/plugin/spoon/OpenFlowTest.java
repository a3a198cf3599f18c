package flowopt.plugin.spoon;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.steps.LocalKettle;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.steps.tableinput.TableInputMeta;

class OpenFlowTest {
  @Test
  void runsGetTheVariablesThatTheFlowNamesAndTheParametersThatAreSet() throws KettleException {
    LocalKettle.start();
    TransMeta meta = new TransMeta();
    DatabaseMeta connection =
        new DatabaseMeta("db", "H2", "Native", "", "%%BASE%%", "", "", "${SECRET}");
    meta.addDatabase(connection);
    TableInputMeta input = new TableInputMeta();
    input.setDefault();
    input.setDatabaseMeta(connection);
    input.setSQL("SELECT ${UNSET} FROM ${TABLE} WHERE day = ${DAY}");
    meta.addStep(new StepMeta("TableInput", "query", input));
    meta.addParameterDefinition("DAY", "1", "");
    meta.setParameterValue("DAY", "2");
    Map.of("BASE", "b", "SECRET", "s", "TABLE", "t", "UNUSED", "u").forEach(meta::setVariable);

    assertThat(OpenFlow.variables(meta, OpenFlow.of(meta)))
        .isEqualTo(Map.of("BASE", "b", "SECRET", "s", "TABLE", "t", "DAY", "2"));
  }
}
