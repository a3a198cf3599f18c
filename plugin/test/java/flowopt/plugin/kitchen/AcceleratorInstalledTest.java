package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.LookupFlows.ACCELERATED;
import static flowopt.plugin.kitchen.LookupFlows.LOOKUP;
import static flowopt.plugin.kitchen.LookupFlows.ROWS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.databases.Dbms;
import flowopt.plugin.PluginFolder;
import flowopt.plugin.Processes;
import flowopt.profile.engine.Pdi;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.trans.step.BaseStep;

/** The accelerator in processes of Kettle's own, with the plugin as it is installed. */
class AcceleratorInstalledTest {
  private static final String QUICK = "PENTAHO_DI_JAVA_OPTIONS=-Xmx512m -XX:TieredStopAtLevel=1";

  @TempDir Path folder;

  @Test
  void autoReachesCarteAndAnInjectedTemplate() throws Exception {
    Site site = Site.withPlugin(folder.resolve("home"));
    try (LookupFlows flows = new LookupFlows(Dbms.POSTGRESQL, folder);
        Carte carte = new Carte(site, QUICK, "FLOWOPT_MODE=auto", "FLOWOPT_EAGER=Y")) {
      carte.execute(flows.save(flows.flow("served", ROWS, LOOKUP)));
      assertThat(carte.log()).containsOnlyOnce(ACCELERATED);

      String blank =
          "Delete <connection>db</connection><commit>100</commit><lookup><table>none</table>"
              + "<key><name>k</name><field>k</field><condition>=</condition></key></lookup>";
      String inject =
          """
          MetaInject <specification_method>filename</specification_method><filename>%s</filename>
          <mappings><mapping><target_step_name>s1</target_step_name>
          <target_attribute_key>TARGET_TABLE</target_attribute_key><target_detail>N</target_detail>
          <source_step>s0</source_step><source_field>k</source_field></mapping></mappings>
          """
              .formatted(flows.save(flows.flow("template", ROWS, blank)));
      String name =
          ROWS.replace("5000", "1").replace("Integer", "String").replace("<nullif>1", "<nullif>t");
      carte.execute(flows.save(flows.flow("injects", name, inject)));
      assertThat(carte.log().split(ACCELERATED)).as(carte.log()).hasSize(3);
      assertThat(flows.database().rows("SELECT * FROM t")).isEmpty();
    }
  }

  @Test
  void aKettleThatLacksTheHookRunsAsStockAndSaysSo() throws Exception {
    PluginFolder.install(folder.resolve("plugins"));
    try (LookupFlows flows = new LookupFlows(Dbms.POSTGRESQL, folder)) {
      Path ktr = flows.save(AcceleratorMark.add(flows.flow("main", ROWS, LOOKUP)));
      Path pdi = Pdi.require(null).home();
      String classPath =
          Stream.of(
                  withRenamedMethod(BaseStep.class, "setRowHandler"),
                  pdi.resolve("classes"),
                  pdi.resolve("lib/*"))
              .map(Path::toString)
              .collect(Collectors.joining(File.pathSeparator));
      Processes.run(
          folder.resolve("output.log"),
          Path.of(System.getProperty("java.home"), "bin", "java"),
          List.of("-XX:TieredStopAtLevel=1", "--add-opens=java.base/java.net=ALL-UNNAMED"),
          "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
          "-DKETTLE_HOME=" + folder,
          "-DKETTLE_PLUGIN_BASE_FOLDERS=" + folder.resolve("plugins"),
          List.of("-cp", classPath, "org.pentaho.di.pan.Pan", "-file=" + ktr));
      assertThat(Files.readString(folder.resolve("output.log"), ISO_8859_1))
          .contains("s1.0 - flowopt: Ran as stock, since this version of Kettle lacks a hook")
          .contains("setRowHandler", "(I=5000, O=0, R=5000, W=5000, U=0, E=0)");
    }
  }

  /** A folder with Kettle's own class, in which one letter of a method's name differs. */
  private Path withRenamedMethod(Class<?> type, String method) throws Exception {
    String name = type.getName().replace('.', '/') + ".class";
    Path classes = folder.resolve("renamed");
    Files.createDirectories(classes.resolve(name).getParent());
    try (InputStream in = type.getClassLoader().getResourceAsStream(name)) {
      String bytes = new String(in.readAllBytes(), ISO_8859_1);
      Files.writeString(
          classes.resolve(name), bytes.replace(method, "x" + method.substring(1)), ISO_8859_1);
    }
    return classes;
  }
}
