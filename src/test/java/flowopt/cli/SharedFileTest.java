package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.profile.sample.SharedSteps;
import flowopt.testing.Showcase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedFileTest {
  @TempDir Path folder;

  private Optional<Path> find(String named) throws IOException {
    Flow small = Showcase.small();
    byte[] bytes = small.withXml(small.xml().with(SharedSteps.FILE_TAG, named)).toBytes();
    Flow flow = Flow.read(Files.write(folder.resolve("flow.ktr"), bytes));
    return SharedFile.find(flow, Map.of("GIVEN", "team"), folder);
  }

  @Test
  void theFlowsNameComesFirstAndThenThatOfKettleProperties() throws IOException {
    assertThat(find("")).isEmpty();
    Path standard = Files.createFile(folder.resolve("shared.xml"));
    assertThat(find("")).contains(standard);

    Path site = Files.createFile(folder.resolve("site.xml"));
    Files.writeString(
        folder.resolve("kettle.properties"),
        "SITE=site\nKETTLE_SHARED_OBJECTS=" + site.toString().replace('\\', '/'));
    assertThat(find("")).contains(site);
    assertThat(find("${Internal.Entry.Current.Directory}/${SITE}.xml")).contains(site);

    Path team = Files.createFile(folder.resolve("team.xml"));
    assertThat(find("file://" + folder + "/${GIVEN}.xml")).contains(team);
    assertThat(find("${UNKNOWN}/team.xml")).isEmpty();
  }
}
