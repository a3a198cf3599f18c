package flowopt.ktr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowTest {
  private static final String BODY =
      """
      <transformation>
        <order>
          <!-- first hop -->
          <hop><from>Café</from><to>b</to><enabled>Y</enabled></hop>
          <hop><from>b</from><to>c</to><enabled/></hop>
        </order>
        <step><name>Café</name><type>Dummy</type><note>a&#13;&#10;b &#x26; c</note></step>
        <step>
          <name>B</name>
          <GUI><xloc>1</xloc><yloc>2</yloc></GUI>
        </step>
        <step><name>c</name><empty  /></step>
      </transformation>
      """;

  private static Flow parse(String text) {
    return Flow.parse("f.ktr", text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, '', false, false",
    "UTF-8, UTF-8, true, true",
    "ISO-8859-1, ISO-8859-1, false, true",
    "windows-1252, windows-1252, false, false",
    "UTF-16LE, UTF-16, true, true",
    "UTF-16BE, UTF-16, true, false"
  })
  void patchesEveryWayOfSavingInItsOwnForm(
      String charset, String declared, boolean bom, boolean crlf) {
    String head = declared.isEmpty() ? "" : "<?xml version='1.0' encoding='" + declared + "'?>\n";
    String text = ((bom ? "\uFEFF" : "") + head + BODY).replace("\n", crlf ? "\r\n" : "\n");
    byte[] bytes = text.getBytes(Charset.forName(charset));
    Flow flow = Flow.parse("f.ktr", bytes);

    assertThat(flow.hops()).hasToString("[Café > B, B > c]");
    assertThat(flow.step("CAFÉ").xml().text("note")).isEqualTo("a\r\nb & c");
    assertThat(flow.edit().build().toBytes()).isEqualTo(bytes);
    assertThat(flow.edit().put(flow.step("b").at(7, 2)).build().toBytes())
        .isEqualTo(text.replace("<xloc>1<", "<xloc>7<").getBytes(Charset.forName(charset)));
  }

  @Test
  void findsOffsetsAcrossTheParsersBuffers() {
    String steps = "<step>\r\n<name>s&amp;%d</name><x>é</x><y/></step>\r\n";
    StringBuilder text = new StringBuilder("<transformation>\r\n");
    for (int i = 0; i < 2000; i++) {
      text.append(steps.formatted(i));
    }
    Flow flow = parse(text + "</transformation>");
    FlowEditor editor = flow.edit();
    flow.steps().forEach(step -> editor.put(new Step(step.xml().with("x", "z"))));

    assertThat(new String(editor.build().toBytes(), UTF_8))
        .isEqualTo(text.toString().replace("é", "z") + "</transformation>");
  }

  @Test
  void writesNewTextThatReadsBackTheSame() {
    String value = "<中 & \r\n😀>";
    Flow flow =
        Flow.parse(
            "f.ktr", ("<?xml version='1.0' encoding='ISO-8859-1'?>" + BODY).getBytes(ISO_8859_1));
    Step changed = new Step(flow.step("c").xml().with("empty", value).with("a/b", value));

    Element reread =
        Flow.parse("f.ktr", flow.edit().put(changed).build().toBytes()).step("c").xml();

    assertThat(reread.text("empty")).isEqualTo(value);
    assertThat(reread.text("a/b")).isEqualTo(value);
  }

  @Test
  void indentsNewTagsAndKeepsCommentsOfRemovedOnes() {
    Flow flow = parse(BODY);

    byte[] bytes = flow.edit().remove(flow.step("Café")).connect("c", "B").build().toBytes();

    assertThat(new String(bytes, UTF_8))
        .startsWith(
            """
            <transformation>
              <order>
                <!-- first hop -->
                <hop><from>b</from><to>c</to><enabled/></hop>
                <hop>
                  <from>c</from>
                  <to>B</to>
                  <enabled>Y</enabled>
                </hop>
              </order>
              <step>
                <name>B</name>
            """);
  }

  @Test
  void readsValuesAsKettleDoes() {
    Flow flow =
        parse(
            """
            <TRANSFORMATION><order><hop><from>a</from><to>b</to><enabled>true</enabled></hop>
            <hop><from>a</from><to>gone</to></hop></order>
            <step><name>a</name><type>Old</type></step><step><name>b</name></step>
            <STEP><name>A</name><type>New</type><t>x<![CDATA[y]]></t><c><![CDATA[<y>]]></c>
            <twice/><twice>2</twice></STEP></TRANSFORMATION>""");

    assertThat(flow.hops()).isEmpty();
    assertThat(flow.step("a").type()).isEqualTo("New");
    assertThat(flow.step("a").xml().text("t")).isEqualTo("x");
    assertThat(flow.step("a").xml().text("c")).isEqualTo("<y>");
    assertThat(flow.step("a").xml().text("twice")).isEqualTo("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|ends too early",
        "<transformation><step>|ends too early",
        "<transformation></step>|not well-formed XML at line 1",
        "<transformation>&secret;</transformation>|not well-formed",
        "<job/>|is a job",
        "<html/>|is not a transformation",
        "<!DOCTYPE t [<!ENTITY e SYSTEM 'missing.txt'>]><transformation>&e;</transformation>|DOCTYPE"
      })
  void refusesBadFilesInOneLine(String text, String cause) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("f.ktr: ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @Test
  void namesTheCauseOfOtherDamage() {
    assertThatThrownBy(() -> parse("<transformation>\n<<<<<<< HEAD\n</transformation>"))
        .hasMessageContaining("Git conflict markers");
    assertThatThrownBy(() -> Flow.parse("f.ktr", BODY.getBytes(ISO_8859_1)))
        .hasMessageContaining("encoding");
  }

  @Test
  void refusesFilesPastTheLimits() {
    assertThatThrownBy(() -> parse("<a>".repeat(XmlDocument.MAX_DEPTH + 1)))
        .hasMessageContaining("200 nested tags");
    String steps = "<step/>".repeat(Flow.MAX_STEPS + 1);
    assertThatThrownBy(() -> parse("<transformation>" + steps + "</transformation>"))
        .hasMessageContaining("5000 steps");
  }
}
