package flowopt.plugin.runtime.rows;

import static flowopt.plugin.runtime.rows.Flows.accelerated;
import static flowopt.plugin.runtime.rows.Ktr.term;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A filter's terms may be tested in another order, and must still do what Kettle's order does. */
@Timeout(120)
class FilterOrderTest {
  private static final String[] OPERATORS = {"AND", "AND", "AND NOT", "OR", "OR", "OR NOT", "XOR"};
  private static final String[][] TERMS = {
    {"many", "REGEXP", "String", ".*[1-4]-.*"},
    {"many", "LIKE", "String", "key%7"},
    {"many", "CONTAINS", "String", "2"},
    {"few", "=", "String", "a"},
    {"few", "IN LIST", "String", "a;b;Z"},
    {"wide", "IS NULL", "String", "x"},
    {"n", "<", "Integer", "100"},
    {"x", ">=", "Number", "250.5"}
  };

  @TempDir Path folder;

  @Test
  void randomConditionsKeepKettlesRows() throws Exception {
    Flows flows = OperatorsTest.withTable(folder, 6000);
    Random random = new Random(5);
    for (int round = 0; round < 12; round++) {
      String[] terms = new String[2 + random.nextInt(12)];
      String usual = OPERATORS[random.nextInt(OPERATORS.length)];
      for (int i = 0; i < terms.length; i++) {
        String[] parts = TERMS[random.nextInt(TERMS.length)];
        String operator = round < 6 ? usual : OPERATORS[random.nextInt(OPERATORS.length)];
        terms[i] = term(i == 0 ? "-" : operator, parts[0], parts[1], parts[2], parts[3]);
      }
      Ktr in =
          new Ktr().csv("in", "in.csv", OperatorsTest.FIELDS, "lazy_conversion", round % 2 > 0);
      accelerated(flows.same(in.filter("filter", terms).write("out", "id|Integer|#")), "filter");
    }
  }

  @Test
  void aNumberThatDoesNotParseStillFailsBeforeACheaperTerm() throws Exception {
    Flows flows = table(row -> "b," + (row == 9000 ? "oops" : row));
    Ktr ktr = flow(term("-", "n", ">", "Integer", -1), term("AND", "t", "=", "String", "a"));

    for (Flows.Mode mode : Flows.Mode.values()) {
      assertThat(flows.run(ktr, mode).errors()).as(mode.name()).isPositive();
    }
  }

  @Test
  void aNumberThatKettleNeverReadsFailsNothing() throws Exception {
    Flows flows = table(row -> row == 9000 ? "other,oops" : "text" + row + "," + row);
    Ktr ktr = flow(term("-", "t", "REGEXP", "String", "t.*"), term("AND", "n", "<", "Integer", 9));

    accelerated(flows.same(ktr), "filter");
  }

  @Test
  void aPatternNeverMeetsTextThatItsGuardDrops() throws Exception {
    Flows flows = table(row -> row % 40 == 0 ? "a".repeat(30_000) + ",0" : "b,1");
    Ktr ktr =
        flow(
            term("-", "t", "STARTS WITH", "String", "b"),
            term("AND", "t", "REGEXP", "String", "(a|c)*"));

    accelerated(flows.same(ktr), "filter");
  }

  private Flows table(IntFunction<String> line) throws Exception {
    Files.write(
        folder.resolve("in.csv"),
        IntStream.range(-1, 10_000).mapToObj(row -> row < 0 ? "t,n" : line.apply(row)).toList());
    return new Flows(folder);
  }

  private static Ktr flow(String... terms) {
    return new Ktr()
        .csv("in", "in.csv", "t|String;n|Integer|#", "lazy_conversion", true)
        .filter("filter", terms)
        .write("out", "t|String");
  }
}
