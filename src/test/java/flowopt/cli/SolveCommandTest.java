package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SolveCommandTest {
  private static final String PROBLEM =
      """
      {"tasks": [{"name": "sort", "cost": 100, "selectivity": 1},
                 {"name": "größe", "cost": 4, "selectivity": 1},
                 {"name": "filter", "cost": 1, "selectivity": 0.25}],
       "precedence": [["größe", "filter"]]}
      """;

  @TempDir Path folder;

  private Command solve(String problem, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("p.json"), problem);
    return Command.run(Stream.concat(Stream.of("solve", file), Stream.of(options)).toArray());
  }

  @Test
  void printsTheOrderItsCostAndTheProof() throws IOException {
    Command result = solve(PROBLEM);
    assertThat(result.code()).isZero();
    assertThat(result.err()).isEmpty();
    assertThat(result.out().replaceAll("[0-9.]+ ms", "T ms").lines())
        .containsExactly(
            "1  größe",
            "2  filter",
            "3  sort",
            "Cost per input row: 30, against 105 in the file's order.",
            "Proven optimal (exact, T ms).");
  }

  @Test
  void printsJson() throws IOException {
    assertThat(solve(PROBLEM, "--json").out().strip().replaceAll("[0-9.]+}", "T}"))
        .isEqualTo(
            "{\"order\":[\"größe\",\"filter\",\"sort\"],\"cost\":30,\"optimal\":true,\"millis\":T}");
  }

  @Test
  void aHeuristicProvesNothing() throws IOException {
    assertThat(solve(PROBLEM, "--json", "--algorithm", "swap").out())
        .contains("\"cost\":105,\"optimal\":false");
  }

  @Test
  void takesMoreConstraints() throws IOException {
    assertThat(solve(PROBLEM, "--json", "--before", "sort", "filter").out())
        .contains("\"cost\":105,");
    assertThat(solve(PROBLEM, "--json", "--pin", "größe").out()).contains("\"cost\":105,");
    assertThat(solve(PROBLEM, "--before", "filter", "sort").out())
        .contains("30. The file's order breaks a pair.");
  }

  @Test
  void printsACostThatNoDoubleHolds() throws IOException {
    String huge = PROBLEM.replace("\"selectivity\": 1}", "\"selectivity\": 1e300}");
    assertThat(solve(huge, "--json", "--pin", "größe").out()).contains("\"cost\":1E+600,");
  }

  @Test
  void saysWhenTheTimeRanOut() throws IOException {
    Command result = solve(PROBLEM, "--time-limit", "1e-9");
    assertThat(result.code()).isZero();
    assertThat(result.out()).contains("Not proven optimal");
    assertThat(result.err()).contains("exact stopped at the time limit");
  }

  @Test
  void namesACycle() throws IOException {
    solve(PROBLEM, "--before", "filter", "größe")
        .failsWith(2, "p.json: the precedence has a cycle, 'größe' before 'filter' before 'größe'");
  }

  @Test
  void namesTheJoinThatKbzRefuses() throws IOException {
    solve(PROBLEM, "--algorithm", "kbz", "--before", "sort", "filter")
        .failsWith(
            2, "p.json: kbz orders only forests", "'filter' must follow both 'sort' and 'größe'");
  }

  @Test
  void rejectsBadOptions() throws IOException {
    solve(PROBLEM, "--algorithm", "best").failsWith(2, "no algorithm 'best'", "topsort");
    solve(PROBLEM, "--time-limit", "0").failsWith(2, "give more than 0");
    solve(PROBLEM, "--pin", "nothing").failsWith(2, "unknown task 'nothing'");
  }

  @Test
  void helpListsTheAlgorithms() throws IOException {
    assertThat(solve(PROBLEM, "--help").out()).contains("backtracking", "ro3");
  }
}
