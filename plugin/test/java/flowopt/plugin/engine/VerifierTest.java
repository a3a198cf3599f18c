package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.plugin.engine.RealKettle.lines;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.profile.RunnableFlow;
import flowopt.profile.check.Difference;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verdict.Outcome;
import flowopt.profile.check.Verifier;
import flowopt.profile.run.Failure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
  @TempDir Path folder;

  private static Verdict verify(RunnableFlow first, RunnableFlow second, String... allowed) {
    return new Verifier(ENGINE, ONE_PASS.withAllowedSteps(List.of(allowed)))
        .verify(first.analysis(), second.analysis());
  }

  private RunnableFlow orders(String... written) {
    return new RunnableFlow()
        .grid("in", "id:Integer qty:Integer", "1,2", "2,0", "3,4", "4,1")
        .write("out", folder.resolve("out"), written);
  }

  private RunnableFlow twoSums(String path, String... written) {
    return orders(written)
        .calculate("a", "sum", "ADD", "id", "qty")
        .calculate("b", "product", "MULTIPLY", "id", "qty")
        .hops(path);
  }

  @Test
  void aLegalReorderIsTheSameAndWritesNothing() {
    Supplier<RunnableFlow> steps =
        () -> orders().calculate("c", "sum", "ADD", "id", "qty").filter("f", "id > 1");
    Verdict verdict =
        verify(steps.get().hops("in > c > f > out"), steps.get().hops("in > f > c > out"));

    assertThat(verdict.outcome()).isEqualTo(Outcome.SAME);
    assertThat(verdict.matches()).singleElement().matches(out -> out.rows() == 3 && out.inOrder());
    assertThat(verdict.sampled()).isEmpty();
    assertThat(verdict.first().wall()).isPositive();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aMarkedFlowIsTheSameAsItsUnmarkedForm() {
    String[] rows = IntStream.range(0, 600).mapToObj(id -> "" + id).toArray(String[]::new);

    Analysis stock =
        new RunnableFlow()
            .grid("in", "id:Integer", rows)
            .sort("s", "id", "N")
            .filter("f", "id > 9")
            .write("out", folder.resolve("out"))
            .hops("in > s > f > out")
            .analysis();
    Analysis marked = Analysis.of(AcceleratorMark.add(stock.flow()), stock.knowledge());

    Verdict verdict = new Verifier(ENGINE, ONE_PASS).verify(stock, marked);

    assertThat(verdict.outcome()).isEqualTo(Outcome.SAME);
    assertThat(verdict.matches())
        .singleElement()
        .matches(out -> out.rows() == 590 && out.inOrder());
  }

  @Test
  void theFirstDifferenceIsNamedByTargetRowAndField() {
    Supplier<RunnableFlow> steps = () -> orders().number("n", "nr").filter("f", "qty > 0");

    assertThat(verify(steps.get().hops("in > n > f > out"), steps.get().hops("in > f > n > out")))
        .hasToString("DIFFERS: target 'out', row 2, field 'nr': the values differ");
  }

  @Test
  void columnOrderCountsOnlyForATargetThatReadsWholeRows() {
    assertThat(verify(twoSums("in > a > b > out"), twoSums("in > b > a > out")).problem())
        .contains(
            "target 'out', field 'sum': column 3 is 'sum' in the first plan and 'product' in the second");
    assertThat(
            verify(
                twoSums("in > a > b > out", "sum", "product"),
                twoSums("in > b > a > out", "sum", "product")))
        .hasToString("SAME");
  }

  @Test
  void theColumnsOfAnEmptyResultCountSinceAHeaderShowsThem() {
    RunnableFlow first = twoSums("in > a > b > f > out").filter("f", "id > 9");
    RunnableFlow second = twoSums("in > b > a > f > out").filter("f", "id > 9");

    assertThat(verify(first, first).outcome()).isEqualTo(Outcome.UNCHECKED);
    assertThat(verify(first, second).outcome()).isEqualTo(Outcome.DIFFERS);
  }

  @Test
  void aFormatCounts() {
    String mask = each("meta", "name=id, length=-2, precision=-2, conversion_mask=000");
    RunnableFlow masked =
        orders().step("m", "SelectValues", "<fields>" + mask + "</fields>").hops("in > m > out");

    assertThat(verify(orders().hops("in > out"), masked).problem().orElseThrow())
        .startsWith("target 'out', field 'id': its format mask is");
  }

  @Test
  void orderCountsUnlessTheUserGaveItUp() {
    Analysis up = orders().sort("s", "id", "Y").hops("in > s > out").analysis();
    Analysis down = orders().sort("s", "id", "N").hops("in > s > out").analysis();
    Marks marks = Marks.NONE.assume(new Assertion("out", AssertedFact.ORDER_DOES_NOT_MATTER));
    Verifier verifier = new Verifier(ENGINE, ONE_PASS);

    assertThat(verifier.verify(up, down).problem().orElseThrow()).endsWith("in another order");
    assertThat(verifier.verify(up.next(up.flow(), marks), down).outcome()).isEqualTo(Outcome.SAME);
  }

  @Test
  void mergingStreamsAreComparedAsAMultiset() {
    Supplier<RunnableFlow> steps =
        () -> orders().grid("more", "id:Integer qty:Integer", "5,5", "6,6");
    RunnableFlow direct = steps.get().hops("in > out", "more > out");
    RunnableFlow merged = steps.get().step("d", "Dummy", "").hops("more > d", "in > d > out");
    RunnableFlow fewer = steps.get().filter("f", "id < 6").hops("in > out", "more > f > out");

    assertThat(verify(direct, merged).matches())
        .singleElement()
        .matches(out -> out.rows() == 6 && !out.inOrder());
    assertThat(verify(direct, fewer).outcome()).isEqualTo(Outcome.DIFFERS);
  }

  @Test
  void volatileFieldsDoNotCountButTheOthersStillDo() {
    Supplier<RunnableFlow> steps =
        () ->
            orders()
                .step(
                    "r",
                    "Formula",
                    each("formula", "field_name=r, formula_string=NOW(), value_type=Date"));
    RunnableFlow random = steps.get().hops("in > r > out");

    assertThat(verify(random, random).matches()).hasSize(1);
    assertThat(verify(random, steps.get().filter("f", "id < 4").hops("in > r > f > out")).outcome())
        .isEqualTo(Outcome.DIFFERS);
  }

  @ParameterizedTest
  @CsvSource({
    "v:Date:yyyy-MM-dd, 2020-1-5, DIFFERS",
    "v:Date:yyyy-MM-dd, 2020-01-05, SAME",
    "v:Integer, 007, SAME",
    "v:String, text, SAME"
  })
  void aLazyValueDiffersExactlyWhenTheWrittenFileDoes(String field, String value, Outcome outcome)
      throws IOException {
    Path in = lines(folder.resolve("in.csv"), 1, i -> value);
    RunnableFlow lazy = new RunnableFlow().lazyCsv("in", in, field);
    RunnableFlow converted = new RunnableFlow().csv("in", in, field);
    Set<String> files = new HashSet<>();
    for (RunnableFlow sketch : List.of(lazy, converted)) {
      verify(sketch.write("out", folder.resolve("out")).hops("in > out"), sketch, "out");
      files.add(Files.readString(folder.resolve("out")));
    }

    assertThat(verify(lazy, converted).outcome()).isEqualTo(outcome);
    assertThat(files).hasSize(outcome == Outcome.SAME ? 1 : 2);
  }

  @Test
  void aFileThatListsALazyDateGetsThePaddingThatItsSourceWouldTrim() throws IOException {
    Path in = lines(folder.resolve("in.csv"), 1, i -> " 2020");
    RunnableFlow lazy = trimming(in, "Y");
    RunnableFlow converted = trimming(in, "N");

    verify(lazy, lazy, "out");
    assertThat(folder.resolve("out")).hasContent("v\n 2020");
    verify(converted, converted, "out");
    assertThat(folder.resolve("out")).hasContent("v\n2020");
    assertThat(verify(lazy, converted).outcome()).isEqualTo(Outcome.DIFFERS);
  }

  private RunnableFlow trimming(Path file, String lazy) {
    String settings =
        "filename=%s, separator=;, header=N, buffer_size=50000, lazy_conversion=%s, encoding=%s"
            .formatted(file, lazy, Charset.defaultCharset().name());
    String field = each("field", "name=v, type=Date, format=yyyy, trim_type=both");
    return new RunnableFlow()
        .step("in", "CsvInput", tags(settings) + "<fields>" + field + "</fields>")
        .write("out", folder.resolve("out"), "v")
        .hops("in > out");
  }

  @Test
  void aFileWithSeveralInputsSeesLazinessSinceItWritesAllRowsAsThoseOfOne() throws IOException {
    Path in = lines(folder.resolve("in.csv"), 1, i -> "a");
    RunnableFlow alike = new RunnableFlow().csv("in", in, "v:String").csv("more", in, "v:String");
    RunnableFlow mixed =
        new RunnableFlow().csv("in", in, "v:String").lazyCsv("more", in, "v:String");
    for (RunnableFlow sketch : List.of(alike, mixed)) {
      sketch.write("out", folder.resolve("out"), "v").hops("in > out", "more > out");
    }

    assertThat(verify(alike, mixed).outcome()).isEqualTo(Outcome.DIFFERS);
  }

  @Test
  void aTableSeesOnlyValuesButAnUnknownTargetSeesLazinessItself() throws IOException {
    Path in = lines(folder.resolve("in.csv"), 1, i -> "2020-1-5");

    assertThat(lazyAgainstConverted(in, "TableOutput")).hasToString("SAME");
    assertThat(lazyAgainstConverted(in, "Mystery").problem().orElseThrow())
        .contains("its lazy conversion is 'true' in the first plan");
  }

  private static Verdict lazyAgainstConverted(Path file, String target) {
    String field = "v:Date:yyyy-MM-dd";
    return verify(
        new RunnableFlow().lazyCsv("in", file, field).step("out", target, "").hops("in > out"),
        new RunnableFlow().csv("in", file, field).step("out", target, "").hops("in > out"));
  }

  @Test
  void targetsMustExistOnBothSidesWithTheSameSettings() {
    RunnableFlow other =
        new RunnableFlow()
            .grid("in", "id:Integer", "1")
            .write("out", "elsewhere")
            .write("extra", "f")
            .hops("in > out > extra");

    assertThat(verify(orders().write("log", "f").hops("in > out > log"), other).differences())
        .map(Difference::toString)
        .containsExactly(
            "target 'out': its own settings differ",
            "target 'log': only the first plan has it",
            "target 'extra': only the second plan has it");
  }

  @Test
  void aTargetBeyondAStepThatIsNotRunIsUnchecked() {
    RunnableFlow sketch = orders().step("x", "Mystery", "").hops("in > x > out");
    Verdict verdict = verify(sketch, sketch);

    assertThat(verdict.matches()).map(Verdict.Match::target).containsExactly("x");
    assertThat(verdict.unchecked()).containsOnlyKeys("out");
  }

  @Test
  void aSampleIsReportedAndHidesWhatLiesBeyondIt() {
    Supplier<RunnableFlow> steps =
        () -> new RunnableFlow().generate("in", 900).number("n", "id").write("out", "f");
    Analysis all = steps.get().hops("in > n > out").analysis();
    Analysis some = steps.get().filter("f", "id < 800").hops("in > n > f > out").analysis();
    Verdict sampled = new Verifier(ENGINE, ONE_PASS.withSample(50)).verify(all, some);

    assertThat(sampled.outcome()).isEqualTo(Outcome.SAME);
    assertThat(sampled.sampled()).isEqualTo(Map.of("in", 50L));
    assertThat(new Verifier(ENGINE, ONE_PASS).verify(all, some).differences().get(0).row())
        .hasValue(800);
  }

  @Test
  void aSourceThatChangesBetweenRunsIsReadOnceForBothPlans() {
    Supplier<RunnableFlow> steps =
        () ->
            new RunnableFlow()
                .h2("db", "jdbc:h2:mem:")
                .step(
                    "q",
                    "TableInput",
                    "<connection>db</connection><sql>SELECT X, RAND() FROM SYSTEM_RANGE(1, 9)</sql>")
                .write("out", "f");
    RunnableFlow first = steps.get().hops("q > out");
    RunnableFlow second = steps.get().step("d", "Dummy", "").hops("q > d > out");
    Verdict verdict = verify(first, second, "q");

    assertThat(verdict.replayed()).containsExactly("q");
    assertThat(verdict.matches()).singleElement().matches(out -> out.rows() == 9);
    assertThat(verify(first, steps.get().filter("f", "X < 9").hops("q > f > out"), "q").outcome())
        .isEqualTo(Outcome.DIFFERS);
  }

  @Test
  void aFieldThatAnUnknownScriptVariesIsLeftOutButItsColumnsStillCount() {
    Supplier<RunnableFlow> steps =
        () -> orders().script("s", "row[0] = java.lang.Long.valueOf(java.lang.System.nanoTime());");
    RunnableFlow sketch = steps.get().hops("in > s > out");
    RunnableFlow wider = steps.get().number("n", "nr").hops("in > s > n > out");
    Verdict verdict = verify(sketch, sketch, "s");

    assertThat(verdict.matches()).flatMap(Verdict.Match::leftOut).containsExactly("id");
    assertThat(verify(sketch, wider, "s").outcome()).isEqualTo(Outcome.DIFFERS);
  }

  @Test
  void whichPlanFailsIsToldApart() {
    Supplier<RunnableFlow> steps =
        () -> orders().filter("f", "qty > 0").calculate("c", "price", "DIVIDE", "id", "qty");
    RunnableFlow guarded = steps.get().hops("in > f > c > out");
    RunnableFlow unguarded = steps.get().hops("in > c > f > out");

    assertThat(verify(guarded, unguarded).toString())
        .startsWith("SECOND_FAILS: step 'c' met a value");
    assertThat(verify(unguarded, guarded).outcome()).isEqualTo(Outcome.FIRST_FAILS);
  }

  @Test
  void aSplitAndRejoinThatHangsIsFoundWithTheFlowsOwnRowSetSize() {
    Supplier<RunnableFlow> steps =
        () ->
            new RunnableFlow()
                .info(tags("size_rowset=10"))
                .generate("in", 90)
                .number("n", "id")
                .step("fork", "Dummy", tags("distribute=N"))
                .step("info", "Dummy", "")
                .lookup("l", "info", "id", "id")
                .sort("s", "id", "Y")
                .write("out", "f")
                .hops("in > n > fork > info > l");
    Verdict verdict =
        verify(steps.get().hops("fork > s > l > out"), steps.get().hops("fork > l > s > out"));

    assertThat(verdict.outcome()).isEqualTo(Outcome.SECOND_FAILS);
    assertThat(verdict.failure().orElseThrow().kind()).isEqualTo(Failure.Kind.DEADLOCK);
    assertThat(verdict.failure().orElseThrow().step()).isEqualTo("l");
  }

  @Test
  void aSlowStepIsNoHang() {
    RunnableFlow sketch =
        new RunnableFlow()
            .generate("in", 1)
            .step("wait", "Delay", tags("timeout=1500, scaletime=milliseconds"))
            .write("out", "f")
            .hops("in > wait > out");

    assertThat(verify(sketch, sketch, "wait")).hasToString("SAME");
  }
}
