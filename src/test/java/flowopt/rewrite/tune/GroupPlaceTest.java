package flowopt.rewrite.tune;

import static flowopt.testing.Steps.tags;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupPlaceTest {
  private static final Pattern MOVE = Pattern.compile("(?:\\))? \\+ 1");
  private static final Pattern DELIMITER = Pattern.compile("indexOf\\(\"(.)\"");

  private static Optional<String> code(String script, int group, String prefix, String... flags) {
    return GroupPlace.of(tags("step", flags).with("script", script), group, "t")
        .flatMap(place -> place.startsWith(prefix));
  }

  @Test
  void followsDelimitersAndSingleCharacters() {
    assertThat(code("^(\\S+) \\[(?:[^\\]]*)\\]\"(\\w+)(?:\\?(a|b))?", 2, "GET"))
        .contains("t.startsWith(\"GET\", t.indexOf(\"]\", t.indexOf(\" \", 0) + 1 + 1) + 1 + 1)");
    assertThat(code("[^\"]*\"(.*)", 1, "a"))
        .contains("t.startsWith(\"a\", t.indexOf(\"\\\"\", 0) + 1)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".+ (\\w+)",
        "\\w+ ?(\\w+)",
        "\\w+\\s(\\w+)",
        "\\w+ (\\w+)?",
        "\\w+ (\\w+?).*",
        "\\w+ (\\w+|-)",
        "\\w+ (\\w+)|.*",
        "\\w+ (\\w+)b.*",
        "\\w+ (\\w*)a.*",
        "\\w+ (\\w+)(?<=a).*",
        "\\w+ ([^b]+)",
        "(?i)\\w+ (\\w+)",
        "\\w+ (\\w+"
      })
  void knowsNothingWhereTheGroupMayStartOrEndElsewhere(String script) {
    assertThat(code(script, 1, "ab")).isEmpty();
  }

  @Test
  void leavesAnExpressionThatAFlagChanges() {
    assertThat(code("[^X]+X(.*)", 1, "a", "caseinsensitive=Y")).isEmpty();
  }

  @Test
  void agreesWithTheMatchOnEveryShortText() {
    String[] parts = {
      "(\\w+)", "(\\w*)", "([^,]*)", "(.+)", "[^b]+", "(?:a+)", ",", ",", ",", "b", "?", "|", "$",
      "(,|b)", ".*", "(?:,a)?"
    };
    List<String> texts = new ArrayList<>(List.of(""));
    for (int i = 0; texts.get(i).length() < 6; i++) {
      for (String next : List.of("a", "b", ",")) {
        texts.add(texts.get(i) + next);
      }
    }
    Random random = new Random(1);
    int checked = 0;
    for (int round = 0; round < 4_000; round++) {
      StringBuilder script = new StringBuilder();
      random.ints(2 + round % 4, 0, parts.length).forEach(part -> script.append(parts[part]));
      int group = 1 + random.nextInt(2);
      String prefix = texts.get(1 + random.nextInt(12));
      Optional<String> code = code(script.toString(), group, prefix);
      if (code.isPresent()) {
        Pattern pattern = Pattern.compile(script.toString());
        for (String text : texts) {
          Matcher match = pattern.matcher(text);
          if (match.matches()) {
            checked++;
            assertThat(text.startsWith(prefix, start(code.get(), text)))
                .as("%s in %s of %s", prefix, script, text)
                .isEqualTo(match.group(group).startsWith(prefix));
          }
        }
      }
    }
    assertThat(checked).isGreaterThan(10_000);
  }

  /** The value of the code's second argument, whose innermost call has the first delimiter. */
  private static int start(String code, String text) {
    List<String> delimiters =
        new ArrayList<>(DELIMITER.matcher(code).results().map(found -> found.group(1)).toList());
    int at = 0;
    for (Matcher move = MOVE.matcher(code); move.find(); at++) {
      if (move.group().startsWith(")")) {
        at = text.indexOf(delimiters.remove(delimiters.size() - 1), at);
      }
    }
    return at;
  }
}
