package flowopt.bench.kettle.rows;

import static flowopt.plugin.runtime.rows.Ktr.term;

import flowopt.plugin.runtime.rows.Ktr;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Flows of the commonest shapes in public files, on wide and untidy orders. All but one are in
 * their best order.
 */
public final class OrderFlows {
  private static final String ORDERS =
      "order_no|Integer|#;customer_no|Integer|#;ordered|Date|yyyy-MM-dd HH:mm:ss;shipped|String;status|String||both;"
          + "country|String;city|String;street|String;phone|String;product|String;quantity|Integer|#|both;"
          + "price|Number|#,##0.00;discount|String;currency|String;channel|String;clerk|String;weight|Number|#.#;"
          + "carrier|String;tracking|String;gift|String;coupon|String;note|String";
  static final String CUSTOMERS =
      "customer|Integer|#;name|String;segment|String;since|Date|yyyy-MM-dd";

  private OrderFlows() {}

  private static Ktr orders() {
    return new Ktr().csv("customers", "customers.csv", CUSTOMERS).csv("in", "orders.csv", ORDERS);
  }

  public static Map<String, Ktr> whole() {
    Map<String, Ktr> flows = new LinkedHashMap<>();
    String notCancelled = term("-", "status", "<>", "String", "cancelled");
    flows.put(
        "cleanse",
        new Ktr()
            .text("in", "orders.csv", ORDERS)
            .filter("keep", notCancelled)
            .select("types", "", "shipped|Date|dd/MM/yyyy", "discount|Number|#.#")
            .tidy("tidy", "country city")
            .replace("digits", "phone", "[^0-9]", "")
            .write("out", ""));
    flows.put(
        "join",
        new Ktr()
            .csv("customers", "customers.csv", CUSTOMERS)
            .sort("sorted customers", "customer")
            .csv("in", "orders.csv", ORDERS, "lazy_conversion", true)
            .filter("keep", notCancelled)
            .select("pick", "order_no customer_no ordered product quantity price note")
            .sort("sort", "customer_no")
            .join("join", "LEFT OUTER", "customer_no", "sorted customers", "customer")
            .write("out", ""));
    flows.put(
        "summary",
        new Ktr()
            .csv("in", "orders.csv", ORDERS)
            .filter("keep", term("-", "quantity", ">", "Integer", 0))
            .select("pick", "ordered country product quantity price")
            .calculate(
                "sums",
                "amount|Number|MULTIPLY|price|quantity",
                "month|Integer|MONTH_OF_DATE|ordered|")
            .sort("sort", "country product month")
            .group("group", "country product month", "SUM:amount COUNT_ANY:amount MAX:price")
            .write("out", ""));
    flows.put(
        "script",
        new Ktr()
            .text("in", "orders.csv", ORDERS)
            .filter("keep", notCancelled)
            .script(
                "label",
                "var label = order_no + '/' + (city == null ? '' : city.substr(0, 3).toUpperCase());"
                    + " var heavy = weight != null && weight > 20 ? 'Y' : 'N';",
                "label|String;heavy|String")
            .select("pick", "label heavy street city country carrier tracking")
            .write("out", ""));
    flows.put(
        "latest",
        orders()
            .select("pick", "customer_no ordered product price city")
            .sort("sort", "customer_no product -ordered")
            .unique("unique", "customer_no product")
            .lookup("lookup", "customer_no", "customers", "customer", "name segment")
            .write("out", ""));
    flows.putAll(withFormatsAndLookups());
    String patterns =
        term("AND", "phone", "REGEXP", "String", "\\+\\d+ \\(\\d+\\) \\d{6,}")
            + term("AND", "street", "LIKE", "String", "%Street%");
    String choice =
        term("AND", "country", "=", "String", "DE") + term("AND", "gift", "=", "String", "Y");
    flows.put("screen", screen(choice, patterns));
    flows.put("unordered", screen(patterns, choice));
    return flows;
  }

  private static Ktr screen(String... terms) {
    return new Ktr().csv("in", "orders.csv", ORDERS).filter("keep", terms).write("out", "");
  }

  private static Map<String, Ktr> withFormatsAndLookups() {
    Map<String, Ktr> flows = new LinkedHashMap<>();
    flows.put(
        "split",
        new Ktr()
            .text("in", "orders.csv", ORDERS)
            .route(
                "filter",
                "gifts",
                "others",
                term("-", "gift", "=", "String", "Y"),
                term("OR", "note", "CONTAINS", "String", "fragile"))
            .write(
                "gifts",
                "order_no|Integer|0000000000;ordered|Date|dd.MM.yyyy;street|String|||30;city|String||both|12;note|String")
            .from("filter")
            .write("others", "order_no|Integer|#;price|Number|0.00;currency|String"));
    flows.put(
        "enrich",
        new Ktr()
            .text("customers", "customers.csv", CUSTOMERS)
            .text("in", "orders.csv", ORDERS)
            .lookup("lookup", "customer_no", "customers", "customer", "name since")
            .calculate(
                "sums",
                "amount|Number|MULTIPLY|price|quantity",
                "days|Integer|DATE_DIFF|ordered|since")
            .select("pick", "order_no name product amount days channel")
            .write("out", ""));
    return flows;
  }

  /** In each, the step of interest is named x. */
  public static Map<String, Ktr> steps() {
    String few = "order_no customer_no ordered status country product quantity price";
    Supplier<Ktr> in = () -> new Ktr().csv("in", "orders.csv", ORDERS).select("pick", few);
    Map<String, Ktr> flows = new LinkedHashMap<>();
    flows.put("CSV file input", new Ktr().csv("x", "orders.csv", ORDERS));
    flows.put("Text file input", new Ktr().text("x", "orders.csv", ORDERS));
    flows.put(
        "Select values",
        new Ktr().csv("in", "orders.csv", ORDERS).select("x", few, "ordered|String|dd.MM.yyyy"));
    flows.put(
        "Filter rows",
        in.get()
            .filter(
                "x",
                term("-", "quantity", ">", "Integer", 2),
                term("AND", "status", "<>", "String", "cancelled")));
    flows.put("Sort rows", in.get().sort("x", "country customer_no"));
    flows.put(
        "Group by",
        in.get()
            .sort("sort", "country product")
            .group("x", "country product", "SUM:price MAX:quantity"));
    flows.put(
        "Merge join",
        in.get()
            .sort("left", "customer_no")
            .csv("customers", "customers.csv", CUSTOMERS)
            .from("left")
            .join("x", "INNER", "customer_no", "customers", "customer"));
    flows.put(
        "Calculator",
        in.get()
            .calculate(
                "x", "amount|Number|MULTIPLY|price|quantity", "y|Integer|YEAR_OF_DATE|ordered|"));
    flows.put(
        "Stream lookup",
        in.get()
            .csv("customers", "customers.csv", CUSTOMERS)
            .from("pick")
            .lookup("x", "customer_no", "customers", "customer", "name"));
    flows.put(
        "JavaScript, inputs repeat",
        in.get().script("x", "var t = country + '/' + status;", "t|String"));
    flows.put(
        "JavaScript, inputs differ",
        in.get().script("x", "var t = country + '/' + order_no;", "t|String"));
    flows.put("Text file output", in.get().write("x", ""));
    flows.values().forEach(flow -> flow.step("end", "Dummy", ""));
    return flows;
  }

  public static Ktr tiny() {
    return new Ktr()
        .csv("in", "customers.csv", CUSTOMERS)
        .filter("keep", term("-", "customer", ">", "Integer", 1))
        .sort("sort", "name")
        .write("out", "");
  }

  /** One customer for twenty orders. */
  public static void generate(long rows, Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(17);
    int customers = (int) Math.max(10, rows / 20);
    Files.createDirectories(folder);
    try (Writer out = Files.newBufferedWriter(folder.resolve("customers.csv"))) {
      out.write("customer,name,segment,since\r\n");
      for (int i = 1; i <= customers; i++) {
        out.write(
            i
                + ","
                + any(random, "Müller|\"Smith, J.\"|Lee|O'Neil")
                + ","
                + any(random, "retail|trade|")
                + ",2019-04-1"
                + i % 10
                + "\r\n");
      }
    }
    try (Writer out = Files.newBufferedWriter(folder.resolve("orders.csv"))) {
      out.write(ORDERS.replaceAll("\\|[^;]*", "").replace(';', ',') + "\r\n");
      for (long i = 1; i <= rows; i++) {
        out.write(
            i + "," + (1 + random.nextInt(customers * 11 / 10)) + "," + rest(random) + "\r\n");
      }
    }
  }

  private static String rest(SplittableRandom random) {
    String day = two(1 + random.nextInt(28));
    String month = two(1 + random.nextInt(12));
    int odd = random.nextInt(200);
    return String.join(
        ",",
        "2024-"
            + (odd == 0 ? "7" : month)
            + "-"
            + day
            + " "
            + two(6 + random.nextInt(16))
            + ":"
            + two(random.nextInt(60))
            + ":00",
        odd < 30 ? "" : day + "/" + month + "/2024",
        any(random, "open|shipped|shipped |shipped| returned|cancelled"),
        any(random, "DE|de|FR| FR|US|BR|"),
        any(random, "Köln|São Paulo|paris |Lyon|Austin|Bonn|"),
        "\"" + random.nextInt(400) + ", Street " + random.nextInt(900) + "\"",
        "+49 (" + random.nextInt(999) + ") " + random.nextInt(9_999_999),
        "P-" + random.nextInt(300),
        odd == 1 ? "" : (odd < 10 ? " " : "") + random.nextInt(12),
        odd < 8
            ? "\"1," + (100 + random.nextInt(900)) + ".50\""
            : random.nextInt(500) + "." + two(random.nextInt(100)),
        any(random, "||0.1|0.25"),
        any(random, "EUR|USD|BRL"),
        any(random, "web|shop|phone"),
        "clerk" + random.nextInt(80),
        random.nextInt(40) + "." + random.nextInt(10),
        any(random, "DHL|UPS|-"),
        Long.toHexString(random.nextLong()),
        any(random, "N|N|Y"),
        any(random, "|||SPRING24"),
        odd == 2
            ? "\"marked \"\"fragile\"\"\""
            : any(random, "||leave at the door|\"ring twice, then wait\""));
  }

  private static String two(int number) {
    return (number < 10 ? "0" : "") + number;
  }

  private static String any(SplittableRandom random, String values) {
    String[] all = values.split("\\|", -1);
    return all[random.nextInt(all.length)];
  }
}
