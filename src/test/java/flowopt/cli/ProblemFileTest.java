package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.ordering.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Here ' stands for ", and $A and $B for two sound tasks. */
class ProblemFileTest {
  @TempDir Path folder;

  private Problem read(String json) throws IOException {
    String text =
        json.replace("$A", "{'name':'a','cost':2,'selectivity':0.5}")
            .replace("$B", "{'selectivity':0e5,'note':[1],'cost':1E2,'name':'b'}")
            .replace('\'', '"');
    return ProblemFile.read(Files.writeString(folder.resolve("p.json"), text)).problem();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'tasks':[$A,$B],'precedence':[['b','a']]}",
        "\uFEFF{\r\n'tasks':[$A,\r\n$B],\r\n'precedence':[['b','a']]}\r\n",
        "{'precedence':[['b','a'],['b','a']],'comment':{},'tasks':[$A,$B]}"
      })
  void readsEverySpellingAlike(String json) throws IOException {
    Problem problem = read(json);
    assertThat(problem.precedence().initialOrder()).containsExactly(1, 0);
    assertThat(problem.costOf(new int[] {0, 1})).isEqualTo(52);
    assertThat(problem.selectivity(1)).isZero();
  }

  @Test
  void needsNoPairsAndNoTasks() throws IOException {
    assertThat(read("{'tasks':[$A]}").size()).isOne();
    assertThat(read("{'tasks':[]}").size()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                      | not well-formed JSON at line 1
          {'tasks':[$A,]}                                         | not well-formed JSON at line 1
          {'tasks':[$A]} {}                                       | not well-formed JSON
          {'tasks':[{'name':'a','cost':NaN}]}                     | not well-formed JSON
          [$A]                                                    | is not a JSON object
          {}                                                      | has no "tasks"
          {'tasks':{}}                                            | "tasks" is not a list
          {'tasks':[$A],'tasks':[$B]}                             | has 'tasks' twice
          {'tasks':[$A,$B],'precedences':[['a','b']]}             | 'precedences' but no "precedence"
          {'tasks':[$A,7]}                                        | task 2 is not an object
          {'tasks':[$A,{'cost':1,'selectivity':1}]}               | task 2 has no name
          {'tasks':[$A,$A]}                                       | two tasks are named 'a'
          {'tasks':[{'name':'a','selectivity':1}]}                | task 'a' has no cost
          {'tasks':[{'name':'a','cost':1}]}                       | task 'a' has no selectivity
          {'tasks':[{'name':'a','cost':'1','selectivity':1}]}     | cost that is not a number
          {'tasks':[{'name':'a','cost':1,'selectivity':null}]}    | selectivity that is not a number
          {'tasks':[{'name':'a','cost':1,'cost':2}]}              | task 1 has 'cost' twice
          {'tasks':[{'name':'a','cost':-1,'selectivity':1}]}      | task 'a' has the negative cost -1
          {'tasks':[{'name':'a','cost':1,'selectivity':-0.1}]}    | negative selectivity -0.1
          {'tasks':[{'name':'a','cost':1e999,'selectivity':1}]}   | the cost 1e999
          {'tasks':[{'name':'a','cost':1,'selectivity':1e-999}]}  | the selectivity 1e-999
          {'tasks':[$A,$B],'precedence':['a','b']}                | entry 1 is not two names
          {'tasks':[$A,$B],'precedence':[['a','b'],['a']]}        | entry 2 is not two names
          {'tasks':[$A,$B],'precedence':[['a','b','a']]}          | entry 1 is not two names
          {'tasks':[$A,$B],'precedence':[['a','B']]}              | unknown task 'B'
          {'tasks':[$A],'precedence':[['a','a']]}                 | cycle, 'a' before 'a'
          """)
  void namesTheFileAndTheFault(String json, String fault) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("p.json: ", fault);
  }

  @Test
  void refusesAnotherEncoding() throws IOException {
    Path file =
        Files.writeString(folder.resolve("p.json"), "{\"é\":1}", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> ProblemFile.read(file)).hasMessageContaining("is not UTF-8");
  }

  @Test
  void refusesTooManyTasks() {
    String tasks =
        IntStream.rangeClosed(0, Problem.MAX_TASKS)
            .mapToObj(task -> "{'name':'" + task + "','cost':1,'selectivity':1}")
            .collect(Collectors.joining(","));
    assertThatThrownBy(() -> read("{'tasks':[" + tasks + "]}"))
        .hasMessageContaining("limit of 2000 tasks");
  }
}
