package flowopt.plugin.memory;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.steps.LocalKettle;
import flowopt.testing.Showcase;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.steps.tableinput.TableInputMeta;

class ExactXmlTest {
  @BeforeAll
  static void start() {
    LocalKettle.start();
  }

  /** Its second step differs from the first at most in how lines end. */
  private static TransMeta querying(String sql) {
    TransMeta meta = new TransMeta();
    for (String text : new String[] {sql, sql.replace("\r\n", "\n")}) {
      TableInputMeta input = new TableInputMeta();
      input.setDefault();
      input.setSQL(text);
      input.setRowLimit("0");
      meta.addStep(new StepMeta("TableInput", "query " + meta.nrSteps(), input));
    }
    return meta;
  }

  private static TransMeta reloaded(TransMeta meta, String xml) throws Exception {
    return new TransMeta(StandIn.rootOf(xml), meta.getRepository());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\r\nb", "\r", " \r\n\t<é😀>&#13; $1 \\", "\r\n  </step>\r\n", "  "})
  void stepsParametersAndConnectionsKeepTheirText(String text) throws Exception {
    TransMeta meta = querying(text);
    meta.addParameterDefinition("END", text, "");
    DatabaseMeta connection = new DatabaseMeta("db", "H2", "Native", "", "mem:db", "", "", "");
    connection.setConnectSQL(text);
    meta.addDatabase(connection);

    TransMeta copy = reloaded(meta, ExactXml.of(meta));

    assertThat(copy.getSteps())
        .extracting(step -> ((TableInputMeta) step.getStepMetaInterface()).getSQL())
        .containsExactly(text, text.replace("\r\n", "\n"));
    assertThat(copy.getParameterDefault("END")).isEqualTo(text);
    assertThat(copy.findDatabase("db").getConnectSQL()).isEqualTo(text);
    assertThat(ExactXml.loss(meta)).isEmpty();
  }

  @Test
  void whatKettlesOwnXmlChangesIsNamed() throws Exception {
    TransMeta meta = querying("a\r\nb");
    assertThat(ExactXml.difference(meta, reloaded(meta, meta.getXML())))
        .contains("the step 'query 0' (sql)");
    meta = querying("a");
    meta.addParameterDefinition("END", "\r\n", "");
    assertThat(ExactXml.difference(meta, reloaded(meta, meta.getXML())))
        .contains("the parameter 'END'");
  }

  @Test
  void aCharacterThatXmlCannotHoldIsALoss() throws Exception {
    assertThat(ExactXml.loss(querying("a\u0001b"))).contains("the step 'query 0' (sql)");
  }

  @Test
  void anOrdinaryFlowHasKettlesOwnXmlAndLosesNothing() throws Exception {
    TransMeta meta = new TransMeta(Showcase.SAMPLE.toString());
    assertThat(ExactXml.of(meta)).isEqualTo(meta.getXML());
    assertThat(ExactXml.loss(meta)).isEmpty();
  }
}
