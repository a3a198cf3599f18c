package flowopt.report.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LabelsTest {
  @Test
  void breaksBetweenWords() {
    assertThat(Labels.wrap("Lookup product ID", 100, 3)).containsExactly("Lookup product", "ID");
  }

  @Test
  void givesWideLettersTheirRoom() {
    assertThat(Labels.wrap("顧客別の四半期売上高", 60, 3)).containsExactly("顧客別の四", "半期売上高");
  }

  @Test
  void keepsTheEndOfANameThatIsTooLong() {
    assertThat(Labels.wrap("Check the address of the customer 17", 100, 1))
        .containsExactly("Check …omer 17");
  }

  @Test
  void neverSplitsALetter() {
    assertThat(Labels.wrap("😀😀😀", 5, 3).subList(0, 2)).containsExactly("😀", "😀");
  }

  @Test
  void aBlankNameHasNoLines() {
    assertThat(Labels.wrap(" \n", 100, 3)).isEmpty();
  }
}
