package flowopt.plugin.steps;

import static flowopt.plugin.steps.Canvas.stream;
import static flowopt.plugin.steps.LocalKettle.test;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.plugin.steps.filter.AdaptiveFilterMeta;
import flowopt.plugin.steps.join.AdaptiveJoinMeta;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.database.H2DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.plugins.DatabasePluginType;
import org.pentaho.di.core.plugins.PluginInterface;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.repository.kdr.KettleDatabaseRepository;
import org.pentaho.di.repository.kdr.KettleDatabaseRepositoryMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.di.trans.step.errorhandling.StreamInterface;
import org.pentaho.metastore.api.IMetaStore;

/** Storing, copying and renaming, for both steps. */
class AdaptiveMetaTest {
  private final TransMeta flow = both();

  /** Kettle's dialect asks for longer texts than H2 allows since its version 2. */
  public static final class AnyH2 extends H2DatabaseMeta {
    public AnyH2() {
      setPluginId("H2");
    }

    @Override
    public String getFieldDefinition(
        ValueMetaInterface field, String key, String id, boolean auto, boolean name, boolean line) {
      return super.getFieldDefinition(field, key, id, auto, name, line)
          .replaceAll("VARCHAR\\(\\d{7,}\\)", "VARCHAR(1000000)");
    }
  }

  private static TransMeta both() {
    Condition either = new Condition();
    either.addCondition(test("price", ">", 0.125));
    either.addCondition(test("name", "REGEXP", " <a&b> é\\d+ "));
    either.getCondition(1).setOperator(Condition.OPERATOR_OR_NOT);
    AdaptiveFilterMeta filter = Canvas.filter("sweep", List.of(either, test("id", "=", 7L)));
    filter.trueTarget().setName("yes");
    filter.falseTarget().setName("no");
    return new Canvas()
        .dummy("a")
        .dummy("b")
        .dummy("c")
        .join(
            "${POLICY}",
            List.of(
                stream("a", "k1, k2", "t", "10", "minutes"),
                stream("b", "x, y", "when", "${SIZE}", "rows"),
                stream("c", "k1, k2", "t", "0", "days")))
        .add("filter", filter, "out")
        .dummy("yes", "filter")
        .dummy("no", "filter")
        .linked()
        .flow;
  }

  private static StepMetaInterface settings(TransMeta flow, String step) {
    return flow.findStep(step).getStepMetaInterface();
  }

  private static TransMeta load(String xml) throws KettleException {
    return new TransMeta(new ByteArrayInputStream(xml.getBytes(UTF_8)), null, false, null, null);
  }

  private void assertSameAsOriginal(TransMeta other) throws KettleException {
    for (String step : List.of("filter", "join")) {
      assertThat(settings(other, step).getXML()).isEqualTo(settings(flow, step).getXML());
    }
    assertThat(settings(other, "filter").getXML()).contains("0.125", "OR NOT", "sweep");
    assertThat(settings(other, "join").getXML()).contains("<key>y</key>", "minutes", "SIZE");
    assertThat(settings(other, "filter").getStepIOMeta().getTargetStepnames())
        .containsExactly("yes", "no");
    assertThat(settings(other, "join").getStepIOMeta().getInfoStepnames())
        .containsExactly("a", "b", "c");
  }

  @Test
  void survivesAFile() throws KettleException {
    assertSameAsOriginal(load(flow.getXML()));
  }

  @Test
  void survivesADatabaseRepository() throws KettleException {
    DatabasePluginType.getInstance().registerCustom(AnyH2.class, "", "ANYH2", "Any H2", "", "");
    DatabaseMeta database = new DatabaseMeta();
    database.setDatabaseInterface(new AnyH2());
    database.setName("h2");
    database.setDBName("mem:repository;DB_CLOSE_DELAY=-1");
    KettleDatabaseRepository repository = new KettleDatabaseRepository();
    repository.init(new KettleDatabaseRepositoryMeta("test", "test", "", database));
    repository.connectionDelegate.connect(true, true);
    repository.createRepositorySchema(null, false, new ArrayList<>(), false);
    repository.disconnect();
    repository.connect("admin", "admin");
    try {
      flow.setRepositoryDirectory(repository.loadRepositoryDirectoryTree());
      repository.save(flow, "", null, true);

      assertSameAsOriginal(repository.loadTransformation(flow.getObjectId(), null));
    } finally {
      repository.disconnect();
    }
  }

  @Test
  void copyDoesNotShareSettingsWithItsOriginal() throws KettleException {
    TransMeta copy = (TransMeta) flow.realClone(false);
    assertSameAsOriginal(copy);

    AdaptiveFilterMeta filter = (AdaptiveFilterMeta) settings(copy, "filter");
    filter.getConditions().get(1).negate();
    filter.trueTarget().setName("other");
    ((AdaptiveJoinMeta) settings(copy, "join")).getInputs().get(0).setStepName("other");

    assertSameAsOriginal(both());
  }

  @Test
  void followsStepsThatAreRenamed() throws KettleException {
    flow.findStep("yes").setName("kept");
    flow.findStep("b").setName("second");

    assertThat(settings(flow, "filter").getXML()).contains("<send_true_to>kept<");
    assertThat(settings(flow, "join").getXML()).contains("<from>second<");
  }

  @Test
  void followsHopsThatSpoonDrawsAndDeletes() {
    AdaptiveFilterMeta filter = (AdaptiveFilterMeta) settings(flow, "filter");
    StreamInterface whenTrue = filter.getStepIOMeta().getTargetStreams().get(0);

    whenTrue.setStepMeta(flow.findStep("no"));
    filter.handleStreamSelection(whenTrue);
    assertThat(filter.getStepIOMeta().getTargetStepnames()).containsExactly("no", null);

    assertThat(filter.cleanAfterHopFromRemove(flow.findStep("no"))).isTrue();
    assertThat(filter.trueTarget().name()).isEmpty();
  }

  @Test
  void refusesANewerFormat() throws KettleException {
    String xml = "<step><format_version>2</format_version></step>";

    assertThatThrownBy(
            () ->
                new AdaptiveJoinMeta()
                    .loadXML(XMLHandler.loadXMLString(xml, "step"), List.of(), (IMetaStore) null))
        .hasMessageContaining("saved in format 2");
  }

  @Test
  void loadsTheStepThatTheOptimizerBuilds() throws KettleException {
    Element condition =
        Element.of("condition").with("leftvalue", "id").with("function", "IS NOT NULL");
    Step built =
        flowopt.steps.adaptive.AdaptiveFilter.create(
            "fused", List.of(new flowopt.steps.route.Conjunction.Term(condition)));

    StepMeta step = StepMeta.fromXml(built.xml().toString());

    AdaptiveFilterMeta filter = (AdaptiveFilterMeta) step.getStepMetaInterface();
    assertThat(filter.getPolicy()).isEqualTo("auto");
    assertThat(filter.getConditions()).singleElement().asString().contains("id IS NOT NULL");
  }

  @Test
  void spoonFindsANameAnIconAndADialog() {
    for (String step : List.of("filter", "join")) {
      PluginInterface plugin =
          PluginRegistry.getInstance().getPlugin(StepPluginType.class, settings(flow, step));
      String dialog = settings(flow, step).getDialogClassName().replace('.', '/') + ".class";

      assertThat(plugin.getName()).startsWith("Adaptive ");
      assertThat(getClass().getResource("/" + plugin.getImageFile())).isNotNull();
      assertThat(getClass().getResource("/" + dialog)).isNotNull();
    }
  }
}
