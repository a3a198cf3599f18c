package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CaptureGroupsTest {
  private static final Rule RULE = new RemoveUnusedFields();

  private static Plan plan(String script, String written, String... settings) {
    Element fields =
        Element.of(
            "fields",
            Stream.of("a", "b", "c")
                .map(name -> Element.of("field").with("name", name).with("type", "String"))
                .toList());
    Element xml =
        step("parse", "RegexEval", settings)
            .xml()
            .with("script", script)
            .with("matcher", "customer")
            .with("resultfieldname", "matched")
            .with("allowcapturegroups", "Y");
    return start(flow("in > parse > out", new Step(xml.add(fields)), file("out", written)));
  }

  private static Element slimmed(String script, String written) {
    return rewrites(RULE, plan(script, written), "parse", "in > parse > out").step("parse").xml();
  }

  @Test
  void stopsCapturingWhatNothingUses() {
    Element xml = slimmed("((\\w+) )?(.*)", "b");

    assertThat(xml.text("script")).isEqualTo("(?:(\\w+) )?(?:.*)");
    assertThat(xml.text("resultfieldname")).isEmpty();
    assertThat(xml.all("fields/field")).extracting(field -> field.text("name")).containsOnly("b");
  }

  @Test
  void leavesBracketsThatOpenNoGroup() {
    Element xml = slimmed("\\((x)[(]\\Q(\\E(?:y)(?=z)(z)(.)", "b matched");

    assertThat(xml.text("script")).isEqualTo("\\((?:x)[(]\\Q(\\E(?:y)(?=z)(z)(?:.)");
    assertThat(xml.text("resultfieldname")).isEqualTo("matched");
  }

  @Test
  void keepsGroupsThatAreNamedReferredToOrNotKnown() {
    ignores(RULE, plan("(x)(y)(z)\\2", "c"), "parse");
    ignores(RULE, plan("(?<first>x)(y)(z)", "c"), "parse");
    ignores(RULE, plan("(x)(y)", "a"), "parse");
    ignores(RULE, plan("(x)(y)(z)${MORE}", "c", "usevar=Y"), "parse");
    ignores(RULE, plan("(x)(y)#(z)", "a", "comment=Y"), "parse");
  }
}
