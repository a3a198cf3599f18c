package flowopt.plugin.runtime.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reading and writing untidy text, against stock Kettle. */
@Timeout(300)
class FilesTest {
  private static final int SEEDS = Integer.getInteger("seeds", 12);
  private static final String[] TEXTS = {
    "a",
    "Bob",
    " pad ",
    "",
    "",
    " ",
    "-",
    "- ",
    "-x",
    "é",
    "\u2003em",
    "日本\uD83D\uDE00",
    "x;y",
    "\"q\"",
    "\"a,b\"",
    "tab\t"
  };
  private static final String[] ODD_TEXTS = {
    "\"\"",
    "\"say \"\"hi\"\"\"",
    "\"two\nlines\"",
    "5\"\"",
    "\"\"\"\"",
    "\"a\"\"\"\"b\"",
    "\"\"\"a\"\",\"\"\"",
    "\"a\"b"
  };
  private static final String[] NUMBERS = {
    "1", "-20", "007", "", "\"1,234\"", "0", "-0", "12.50", "99999"
  };
  private static final String[] DATES = {"2024-02-29", "1999-12-31", "", "2024-3-1", "1850-01-01"};

  @TempDir Path folder;

  private static <T> T any(Random random, T[] values) {
    return values[random.nextInt(values.length)];
  }

  private static String any(Random random, String values) {
    return any(random, values.split(" "));
  }

  private void untidyFile(Random random, String end, String encoding, boolean oddEnds)
      throws IOException {
    StringBuilder text = new StringBuilder("id,t,n,d,u" + end);
    int odd = random.nextBoolean() ? 12 : 400;
    for (int row = random.nextInt(8) == 0 ? 9000 : 700; row > 0; row--) {
      List<String> line =
          new ArrayList<>(
              List.of(
                  "" + row,
                  any(random, TEXTS),
                  any(random, NUMBERS),
                  any(random, DATES),
                  any(random, TEXTS)));
      switch (random.nextInt(odd)) {
        case 0 -> line.set(1, any(random, ODD_TEXTS));
        case 1 -> line.set(4, any(random, ODD_TEXTS));
        case 2 -> line.add("more");
        case 3 -> line.subList(2, 5).clear();
        case 4 -> line.set(2, "bad");
        case 5 -> text.append(oddEnds ? any(random, "\n \r\n \r") : "");
        default -> {}
      }
      text.append(String.join(",", line)).append(row > 1 || random.nextBoolean() ? end : "");
    }
    Files.write(folder.resolve("in.csv"), text.toString().getBytes(encoding));
  }

  private static String fields(Random random) {
    return "id|Integer|#;t|String||%s|%s;n|%s|%s|%s;d|Date|yyyy-MM-dd;u|String||%s"
        .formatted(
            any(random, "none left right both"),
            any(random, "-1 3 8"),
            any(random, "Number String BigNumber"),
            any(random, "#.# #,##0.00 0"),
            any(random, "none both"),
            any(random, "none both"));
  }

  private static Ktr written(Ktr ktr, Random random) {
    return ktr.write(
        "out",
        random.nextBoolean()
            ? ""
            : "u|String||%s|%s;t|String;id|Integer|000;d|Date|dd.MM.yyyy;n|Number|#,##0.0"
                .formatted(any(random, "none both"), any(random, "-1 0 2 6")),
        "enclosure_forced",
        random.nextBoolean(),
        "enclosure_fix_disabled",
        random.nextInt(4) == 0,
        "pad",
        random.nextInt(4) == 0,
        "separator",
        any(random, "; , || ."),
        "encoding",
        any(random, "UTF-8 ISO-8859-1"));
  }

  /** Returns how many of the flows succeed on stock Kettle, with the step accelerated. */
  private int compare(String step, Function<Random, Ktr> source) throws Exception {
    int fast = 0;
    Flows flows = new Flows(folder);
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L);
      Ktr ktr = written(source.apply(random), random);
      Flows.Run stock = flows.run(ktr, Flows.Mode.OFF);
      Flows.Run run = flows.run(ktr, seed % 3 == 0 ? Flows.Mode.ON : Flows.Mode.EAGER);
      if (stock.errors() > 0) {
        assertThat(run.errors()).as("seed %d", seed).isPositive();
      } else {
        fast += Flows.requireSame(stock, run).contains(step + ".0 - flowopt: Accelerated") ? 1 : 0;
      }
    }
    return fast;
  }

  private Object[] settings(Random random, Object... more) {
    String format = any(random, "mixed mixed DOS Unix");
    String encoding = any(random, "UTF-8 UTF-8 ISO-8859-1");
    boolean dos = format.equals("DOS") || (format.equals("mixed") && random.nextBoolean());
    try {
      untidyFile(random, dos ? "\r\n" : "\n", encoding, !format.equals("DOS"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Stream.concat(Stream.of("format", format, "encoding", encoding), Stream.of(more))
        .toArray();
  }

  @Test
  void csvInputReadsAndRejectsAsKettleDoes() throws Exception {
    Function<Random, Ktr> source =
        random -> {
          Object[] settings =
              settings(
                  random,
                  "lazy_conversion",
                  random.nextInt(3) == 0,
                  "buffer_size",
                  any(random, "100 50000"),
                  "newline_possible",
                  random.nextInt(4) == 0,
                  "rownum_field",
                  random.nextBoolean() ? "nr" : "");
          return new Ktr().csv("in", "in.csv", fields(random), settings).rejectsTo("bad");
        };
    assertThat(compare("in", source)).isGreaterThan(SEEDS / 3);
  }

  @Test
  void textFileInputReadsAndSkipsAsKettleDoes() throws Exception {
    Function<Random, Ktr> source =
        random -> {
          Object[] settings =
              settings(
                  random,
                  "error_ignored",
                  true,
                  "error_line_skipped",
                  random.nextBoolean(),
                  "noempty",
                  random.nextBoolean());
          return new Ktr().text("in", "in.csv", fields(random), settings);
        };
    int fast = compare("in", source);
    // Kettle 8 cannot look ahead in its reader.
    boolean looksAhead =
        getClass()
                .getResource(
                    "/org/pentaho/di/trans/steps/fileinput/text/BufferedInputStreamReader.class")
            != null;
    assertThat(fast).isGreaterThanOrEqualTo(looksAhead ? SEEDS / 3 : 0);
  }
}
