package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.LookupFlows.ACCELERATED;
import static flowopt.plugin.kitchen.LookupFlows.LOOKUP;
import static flowopt.plugin.kitchen.LookupFlows.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.databases.Dbms;
import flowopt.ktr.Flow;
import flowopt.testing.Jobs;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceleratorSwitchTest {
  @TempDir Path folder;
  private LookupFlows flows;

  @BeforeEach
  void createTable() {
    flows = new LookupFlows(Dbms.H2, folder);
  }

  @AfterEach
  void dropDatabase() {
    flows.close();
  }

  private String logOf(Flow flow, String mode) throws Exception {
    Path job = Jobs.write(folder.resolve("job.kjb"), Jobs.run("Run", flows.save(flow)));
    LocalJob run =
        LocalJob.run(
            job,
            "FLOWOPT_MODE=" + mode,
            "FLOWOPT_EAGER=Y",
            "FLOWOPT_STORE=" + folder.resolve("store"));
    assertThat(run.succeeded()).as(run.log()).isTrue();
    return run.log();
  }

  @ParameterizedTest
  @CsvSource({
    "auto,false,true",
    "'',false,false",
    "record,false,false",
    "'',true,true",
    "record,true,true",
    "off,true,false"
  })
  void theModeAndTheMarkTurnItOn(String mode, boolean marked, boolean accelerated)
      throws Exception {
    Flow flow = flows.flow("main", ROWS, LOOKUP);
    String log = logOf(marked ? AcceleratorMark.add(flow) : flow, mode);
    assertThat(log.contains(ACCELERATED)).as(log).isEqualTo(accelerated);
  }

  @Test
  void autoReachesAMapping() throws Exception {
    String input =
        "MappingInput <fields><field><name>k</name><type>Integer</type></field><select_unspecified>Y</select_unspecified></fields>";
    Path inner = flows.save(flows.flow("inner", input, LOOKUP, "MappingOutput <x/>"));
    String mapping =
        "Mapping <specification_method>filename</specification_method><filename>"
            + inner
            + "</filename><mappings><input><mapping><main_path>Y</main_path></mapping></input><output><mapping><main_path>Y</main_path></mapping></output><parameters/></mappings>";
    assertThat(logOf(flows.flow("main", ROWS, mapping, "Dummy <x/>"), "auto"))
        .contains(ACCELERATED);
  }

  @Test
  void autoReachesAnExecutor() throws Exception {
    String executor =
        "TransExecutor <specification_method>filename</specification_method><filename>"
            + flows.save(flows.flow("inner", ROWS, LOOKUP))
            + "</filename><group_size>1</group_size><parameters/>";
    assertThat(logOf(flows.flow("main", ROWS.replace("5000", "1"), executor), "auto"))
        .contains(ACCELERATED);
  }
}
