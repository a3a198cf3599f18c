package flowopt.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DigestTest {
  @Test
  void tellsApartWhereTextsAndListsEnd() {
    assertThat(
            List.of(
                Digest.of(),
                Digest.of(""),
                Digest.of("", ""),
                Digest.of("\0"),
                Digest.of("ab"),
                Digest.of("\0ab"),
                Digest.of("a", "b"),
                Digest.of(List.of()),
                Digest.of(List.of("a"), "b"),
                Digest.of("a", List.of("b")),
                Digest.of(List.of("a", "b"))))
        .doesNotHaveDuplicates();
  }

  @Test
  void changesWithEachBitOfALongText() {
    Set<String> digests = new HashSet<>();
    int length = 100;
    for (int i = 0; i < length; i++) {
      for (int bit = 0; bit < Character.SIZE; bit++) {
        char[] text = "x".repeat(length).toCharArray();
        text[i] ^= (char) (1 << bit);
        digests.add(Digest.of(new String(text)));
      }
    }
    assertThat(digests).hasSize(length * Character.SIZE);
  }

  @Test
  void dependsOnTextsAlone() {
    assertThat(Digest.of(1, Set.of("a"))).isEqualTo(Digest.of("1", List.of("a")));
  }
}
