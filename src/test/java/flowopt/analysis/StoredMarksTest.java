package flowopt.analysis;

import static flowopt.testing.Steps.filter;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.testing.Sketch;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredMarksTest {
  /** Files of this form exist: it must open for good. */
  private static final String VERSION_1 =
      """
      <transformation>
      <step><name>a</name><attributes><group><name>flowopt</name>
        <attribute><key>version</key><value>1</value></attribute>
        <attribute><key>before</key><value>s1,deleted</value></attribute>
        <attribute><key>never-fails</key><value>Y</value></attribute>
        <attribute><key>reads</key><value>x,y</value></attribute>
      </group></attributes></step>
      <step><name>renamed</name><attributes><group><name>flowopt</name>
        <attribute><key>version</key><value>1</value></attribute>
        <attribute><key>label</key><value>s1</value></attribute>
        <attribute><key>pin</key><value>Y</value></attribute>
      </group></attributes></step>
      </transformation>""";

  private static Marks read(String text) {
    return StoredMarks.read(Flow.parse("f.ktr", text.getBytes(UTF_8)));
  }

  @Test
  void opensVersionOneAndFollowsARenamedStep() {
    Marks marks = read(VERSION_1);

    assertThat(marks.successors("a")).containsExactly("renamed");
    assertThat(marks.isPinned("renamed")).isTrue();
    assertThat(marks.assertions()).hasToString("[a=never-fails, a=reads:x,y]");
  }

  @Test
  void refusesMarksThatItCannotHonour() {
    assertThatThrownBy(() -> read(VERSION_1.replace("<value>1<", "<value>2<")))
        .isInstanceOf(BadInputException.class)
        .hasMessage("f.ktr: step 'a' has marks of a newer format; upgrade flowopt");
    assertThatThrownBy(() -> read(VERSION_1.replace("<key>pin", "<key>pinn")))
        .hasMessageContaining("unknown mark 'pinn'");
  }

  @Test
  void readsBackWhatItWrote() {
    Flow flow = Sketch.flow("in > look > keep > out; names > look", filter("keep", "id = 1"));
    Marks marks =
        Marks.NONE
            .pin("out")
            .before("look", "keep")
            .assume(new Assertion("look", AssertedFact.READS, List.of()));

    Flow marked = Sketch.reread(StoredMarks.write(flow, marks));
    Marks again = StoredMarks.read(marked);

    assertThat(again.isPinned("out")).isTrue();
    assertThat(again.successors("look")).containsExactly("keep");
    assertThat(again.assertions()).hasToString("[look=reads:]");
    assertThat(StoredMarks.write(marked, again).toBytes()).isEqualTo(marked.toBytes());
    assertThat(StoredMarks.read(StoredMarks.write(marked, Marks.NONE)).constrains("look"))
        .isFalse();
  }
}
