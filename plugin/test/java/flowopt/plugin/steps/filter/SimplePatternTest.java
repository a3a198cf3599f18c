package flowopt.plugin.steps.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SimplePatternTest {
  private static final List<String> SYNTAX =
      List.of(
          ("a a b . . \\d \\w \\S \\. \\\\ \\$ [ab] [^a] [a-c1] [\\]a] []a] [^]a] [a&&b] [a[b]] é 😀"
                  + " * * + + ? ? {2} {0} {0,} {2,} {1,3} {0,62} ^ $ | ( ) [ ] { } - \\b \\Q (?i)")
              .split(" "));
  private static final List<String> LETTERS =
      List.of("a a a b b 1 . ] $ \\ A \n \r é 😀".split(" "));

  private final Random random = new Random(1);

  private String some(List<String> parts, int most) {
    return random
        .ints(random.nextInt(most + 1), 0, parts.size())
        .mapToObj(parts::get)
        .collect(Collectors.joining());
  }

  @Test
  void agreesWithJavaOnRandomPatternsAndTexts() {
    int quickMatches = 0;
    for (int i = 0; i < 40_000; i++) {
      String regex = some(SYNTAX, 5);
      Pattern java;
      try {
        java = Pattern.compile(regex);
      } catch (PatternSyntaxException e) {
        continue;
      }
      Predicate<String> ours = SimplePattern.compile(regex);
      for (int j = 0; j < 60; j++) {
        String text = some(LETTERS, 4);
        boolean matches = java.matcher(text).matches();
        if (ours.test(text) != matches) {
          throw new AssertionError(regex + " on [" + text + "] should give " + matches);
        }
        quickMatches += matches && ours instanceof SimplePattern ? 1 : 0;
      }
    }
    assertThat(quickMatches).isGreaterThan(10_000);
  }

  @Test
  void usesEveryBitAndLeavesLongerPatternsToJava() {
    assertThat(SimplePattern.compile("a{60}b{0,3}"))
        .isInstanceOf(SimplePattern.class)
        .accepts("a".repeat(60), "a".repeat(60) + "bbb")
        .rejects("a".repeat(59), "a".repeat(60) + "bbbb");
    assertThat(SimplePattern.compile("a{64}"))
        .isNotInstanceOf(SimplePattern.class)
        .accepts("a".repeat(64));
  }
}
