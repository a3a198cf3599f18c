package flowopt.plugin.kitchen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PanArgumentsTest {
  @Test
  void aValueIsItsWholeArgumentAndNoMore() {
    List<String> arguments =
        List.of("-param:FLOWOPT_STORE=/ETL - Prod/a=b", "x", "/param", "FLOWOPT_MODE=auto", "2024");

    assertThat(PanArguments.inArguments("FLOWOPT_STORE", arguments)).contains("/ETL - Prod/a=b");
    assertThat(PanArguments.inArguments("FLOWOPT_MODE", arguments)).contains("auto");
    assertThat(PanArguments.inArguments("FLOWOPT", arguments)).isEmpty();
  }

  @Test
  void withoutTheArgumentsAPathIsNeverGuessed(@TempDir Path folder) throws IOException {
    Path store = folder.resolve("ETL - Prod/store");
    Files.createDirectory(folder.resolve("ETL"));
    String command = "pan -param:FLOWOPT_STORE=" + store + " 2024 /param:FLOWOPT_MODE=record 2024";

    assertThat(PanArguments.inCommand("FLOWOPT_MODE", command)).contains("record");
    assertThatThrownBy(() -> PanArguments.inCommand("FLOWOPT_STORE", command))
        .hasMessageContaining("create that folder first");
    Files.createDirectories(store);
    assertThat(PanArguments.inCommand("FLOWOPT_STORE", command)).contains(store.toString());
  }
}
