package flowopt.differential.examples;

import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rewrites that go wrong over how a field is stored, encoded or formatted. */
class FormatCounterExamplesTest extends CounterExamples {
  @Test
  void aLazyDayIsComparedWithoutTheConstantsTime() throws IOException {
    Step days = source("in", "day:Date id:String", 3, i -> "2024-05-0" + i + "," + i);
    keepsItsOutput(
        Sketch.flow(
            "in > keep > out",
            with(days, "fields/field/format=yyyy-MM-dd", "lazy_conversion=Y"),
            with(
                filter("keep", "day >= noon"),
                "compare/condition/value/type=Date",
                "compare/condition/value/text=2024/05/02 12:00:00.000"),
            file("out", "id")),
        "in=clean-input");
  }

  @Test
  void aFilterOnLazyUtf16StaysBehindTheSortThatConvertsIt() throws IOException {
    Step in = with(orders("in"), "encoding=UTF-16LE", "lazy_conversion=Y");
    Path file = folder.resolve("in.csv");
    Files.writeString(file, Files.readString(file), StandardCharsets.UTF_16LE);
    keepsItsOutput(
        Sketch.flow(
            "in > sort > keep > out",
            in,
            sort("sort", "region"),
            filter("keep", "region = north"),
            file("out", "region")));
  }

  @Test
  void aLazyNumberIsComparedInKettlesOrder() throws IOException {
    List<String> odd = List.of("NaN", "", "-0.0", "0", "0.5", " ", "7");
    Step prices = source("in", "price:Number id:String", odd.size(), i -> odd.get(i - 1) + "," + i);
    keepsItsOutput(
        Sketch.flow(
            "in > keep > out",
            with(prices, "fields/field/trim_type=both", "lazy_conversion=Y"),
            with(filter("keep", "price > 0"), "compare/condition/value/type=Number"),
            file("out", "id")));
  }

  @Test
  void lazyTextIsNotCopiedIntoAFileOfAnotherEncoding() throws IOException {
    keepsItsOutput(
        Sketch.flow("in > out", accented(), with(file("out", "word"), "encoding=ISO-8859-1")),
        "in=clean-input");
  }

  @Test
  void lazyTextIsNotCopiedIntoAFileOfThePlatformsEncoding() throws IOException {
    keepsItsOutput(
        Sketch.flow("in > out", with(accented(), "encoding=IBM850"), file("out", "word")),
        "in=clean-input");
  }

  @Test
  void lazyTextIsNotDecodedByALaterEncoding() throws IOException {
    Step cut =
        step(
            "cut",
            "StringCut",
            "fields/field/in_stream_name=word",
            "fields/field/out_stream_name=start",
            "fields/field/cut_from=0",
            "fields/field/cut_to=4");
    keepsItsOutput(
        Sketch.flow(
            "in > recode > cut > out",
            accented(),
            recoding("ISO-8859-1"),
            cut,
            with(file("out", "start"), "encoding=UTF-8")),
        "in=clean-input");
  }

  @Test
  void aFilterOnLazyTextThatIsRecodedStaysBehindItsSort() throws IOException {
    Step in = source("in", "word:String", 1, i -> "");
    Files.writeString(folder.resolve("in.csv"), "a", StandardCharsets.UTF_16BE);
    Files.writeString(folder.resolve("in.csv"), "\n", StandardOpenOption.APPEND);
    keepsItsOutput(
        Sketch.flow(
            "in > recode > sort > keep > out",
            with(in, "lazy_conversion=Y"),
            recoding("UTF-16BE"),
            sort("sort", "word"),
            filter("keep", "word = a"),
            file("out", "word")));
  }

  @Test
  void twoLazyFieldsAreNotComparedByTheFormatOfOne() throws IOException {
    Step in = source("in", "padded:String plain:String", 2, i -> i == 1 ? " a,a" : "b,c");
    Step same = filter("keep", "plain = padded");
    Element condition = same.xml().at("compare/condition");
    Element fields = condition.remove(condition.at("value")).with("rightvalue", "padded");
    keepsItsOutput(
        Sketch.flow(
            "in > sort > keep > out",
            with(in, "fields/field/trim_type=both", "lazy_conversion=Y"),
            sort("sort", "padded"),
            new Step(same.xml().replace(condition, fields)),
            file("out", "plain")));
  }

  @Test
  void lazyTextIsNotComparedWithANumber() throws IOException {
    Step in = source("in", "code:String amount:Integer", 3, i -> "c" + i + "," + i);
    keepsItsOutput(
        Sketch.flow(
            "in > sort > keep > out",
            with(in, "lazy_conversion=Y"),
            sort("sort", "code"),
            filter("keep", "code = 5 OR amount = 2"),
            file("out", "code")));
  }

  @Test
  void aStepThatReadsEachInputByItsOwnFormatStaysFirst() throws IOException {
    Step a = source("a", "price:Number id:String", 1, i -> "1.5;1");
    Step b = source("b", "price:Number id:String", 1, i -> "1,5;2");
    keepsItsOutput(
        keepingBehindAUnion(
            with(a, "lazy_conversion=Y", "fields/field/decimal=.", "fields/field/group=,"),
            with(b, "lazy_conversion=Y", "fields/field/decimal=,", "fields/field/group=."),
            step(
                "read",
                "NumberRange",
                "inputField=price",
                "outputField=result",
                "fallBackValue=dear",
                "rules/rule/lower_bound=0",
                "rules/rule/upper_bound=2",
                "rules/rule/value=cheap")));
  }

  @Test
  void aStepThatWritesEachInputByItsOwnMaskStaysFirst() throws IOException {
    Step a = source("a", "day:Date id:String", 1, i -> "2024-05-01;1");
    Step b = source("b", "day:Date id:String", 1, i -> "01/05/2024;2");
    keepsItsOutput(
        keepingBehindAUnion(
            with(a, "fields/field/format=yyyy-MM-dd"),
            with(b, "fields/field/format=dd/MM/yyyy"),
            step("read", "RegexEval", "matcher=day", "resultfieldname=result", "script=2024.*")));
  }

  @Test
  void javaGetsNoNumberThatIsTextWithoutLookupRows() throws IOException {
    keepsItsOutput(lookingUpInNothing("Y", "look > keep", filter("keep", "price > 5")));
  }

  @Test
  void javaThatNeedsLookupRowsStaysBehindTheFilterThatGuardsIt() throws IOException {
    keepsItsOutput(
        lookingUpInNothing(
            "N",
            "look > found > keep",
            with(filter("found", "price = x"), "compare/condition/function=REGEXP"),
            step("keep", "JavaFilter", "condition=price != null && price.longValue() == 5")));
  }

  private static Flow keepingBehindAUnion(Step a, Step b, Step read) {
    return Sketch.flow(
        "a > read > keep > sort > out; b > read",
        with(a, "separator=;"),
        with(b, "separator=;"),
        read,
        filter("keep", "id REGEXP [12]"),
        sort("sort", "id"),
        file("out", "id result"));
  }

  /** The lookup declares its value as text, which it is only while there are no lookup rows. */
  private Flow lookingUpInNothing(String lazy, String path, Step... own) throws IOException {
    Step prices = source("prices", "region:String price:Integer", 0, i -> "");
    Stream<Step> common =
        Stream.of(
            orders("in"),
            with(prices, "lazy_conversion=" + lazy),
            Steps.lookup("look", "prices", "region", "price"),
            file("out", "id"));
    return Sketch.flow(
        "in > " + path + " > out; prices > look",
        Stream.concat(Stream.of(own), common).toArray(Step[]::new));
  }

  private Step accented() throws IOException {
    return with(source("in", "word:String", 1, i -> "caf\u00e9"), "encoding=UTF-8");
  }

  private static Step recoding(String encoding) {
    return step(
        "recode", "SelectValues", "fields/meta/name=word", "fields/meta/encoding=" + encoding);
  }
}
