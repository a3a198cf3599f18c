package flowopt.optimizer.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PatchTest {
  @Test
  void onlyNewTokensAreSpeltOut() {
    assertThat(Patch.between("<a>1</a><b>secret</b>", "<b>secret</b><a>2</a>"))
        .isEqualTo(List.of("2+2", "<a>2", "1+1"));
  }

  @Test
  void numbersInANewTokenAreOnlyPointedAt() {
    assertThat(Patch.between("<a>2024/08", "<b>2024-08-9"))
        .isEqualTo(List.of("<b>", "3:4", "-", "8:2", "-9"));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("<>a+:11\n").ofMaxLength(60).map(text -> "<" + text);
  }

  @Property(tries = 300, seed = "1")
  void aPatchGivesBackItsText(@ForAll("texts") String from, @ForAll("texts") String to) {
    assertThat(Patch.apply(from, Patch.between(from, to))).isEqualTo(to);
  }
}
