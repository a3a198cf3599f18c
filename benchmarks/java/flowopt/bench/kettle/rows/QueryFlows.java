package flowopt.bench.kettle.rows;

import static flowopt.plugin.runtime.rows.Ktr.term;

import flowopt.databases.TestDatabase;
import flowopt.plugin.runtime.rows.Ktr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Flows that start with Table input, as most public ones do, on the data of {@link OrderFlows}. */
final class QueryFlows {
  static final List<String> NAMES =
      List.of(
          "export",
          "merge",
          "totals",
          "label",
          "annotate",
          "history",
          "contacts",
          "route",
          "daily",
          "match");

  private static final String ORDERS = "SELECT * FROM orders";
  private static final String CUSTOMERS = "SELECT * FROM customers";

  private static final String TABLES =
      """
      CREATE TABLE customers (customer int, name varchar(40), segment varchar(10), since date);
      CREATE TABLE orders (order_no bigint, customer_no int, ordered timestamp, shipped varchar(10),
        status varchar(12), country varchar(3), city varchar(30), street varchar(40), phone varchar(20),
        product varchar(8), quantity int, price varchar(12), discount numeric(4, 2), currency char(3),
        channel varchar(8), clerk varchar(10), weight float8, carrier varchar(4), tracking varchar(16),
        gift char(1), coupon varchar(10), note varchar(60));
      \\copy customers FROM 'customers.csv' CSV HEADER ENCODING 'UTF8'
      \\copy orders FROM 'orders.csv' CSV HEADER ENCODING 'UTF8'
      ALTER TABLE orders ALTER price TYPE numeric(9, 2) USING replace(price, ',', '')::numeric;
      VACUUM ANALYZE;
      """;

  private QueryFlows() {}

  static void load(Path data, TestDatabase database) throws IOException, InterruptedException {
    database.psql(
        Files.writeString(data.resolve("tables.sql"), TABLES), data, data.resolve("tables.log"));
  }

  static Map<String, Ktr> on(TestDatabase database) {
    Map<String, Ktr> flows = new LinkedHashMap<>();
    flows.put(
        "export",
        new Ktr()
            .query("in", ORDERS)
            .select("types", "", "ordered|String|yyyy-MM-dd")
            .write("out", ""));
    flows.put(
        "merge",
        new Ktr()
            .query("customers", CUSTOMERS)
            .sort("sorted customers", "customer")
            .query(
                "in",
                "SELECT order_no, customer_no, ordered, product, quantity, price, note FROM orders")
            .sort("sort", "customer_no")
            .join("join", "INNER", "customer_no", "sorted customers", "customer")
            .filter("keep", term("-", "segment", "=", "String", "trade"))
            .write("out", ""));
    flows.put(
        "totals",
        new Ktr()
            .query("in", "SELECT ordered, country, channel, quantity, price, weight FROM orders")
            .calculate(
                "sums",
                "amount|Number|MULTIPLY|price|quantity",
                "month|Integer|MONTH_OF_DATE|ordered|")
            .sort("sort", "country channel month")
            .group("group", "country channel month", "SUM:amount AVERAGE:weight MAX:ordered")
            .write("out", ""));
    flows.put(
        "label",
        new Ktr()
            .query("in", ORDERS)
            .script(
                "label",
                "var area = (country == null ? '??' : trim(country).toUpperCase()) + '-' + channel;",
                "area|String")
            .select("pick", "order_no area ordered price discount tracking")
            .write("out", ""));
    flows.put(
        "annotate",
        new Ktr()
            .query("customers", CUSTOMERS)
            .query("in", "SELECT order_no, customer_no, ordered, status, city, price FROM orders")
            .lookup("lookup", "customer_no", "customers", "customer", "name segment")
            .filter("keep", term("-", "status", "STARTS WITH", "String", "shipped"))
            .tidy("tidy", "city")
            .write("out", ""));
    flows.values().forEach(flow -> flow.on(database, false));
    withTimestamps().forEach((name, flow) -> flows.put(name, flow.on(database, true)));
    return flows;
  }

  private static Map<String, Ktr> withTimestamps() {
    Map<String, Ktr> flows = new LinkedHashMap<>();
    flows.put(
        "history",
        new Ktr()
            .query(
                "in", "SELECT customer_no, ordered, status, product, quantity, price FROM orders")
            .sort("sort", "customer_no ordered")
            .write("out", ""));
    flows.put(
        "contacts",
        new Ktr()
            .query("in", "SELECT customer_no, ordered, street, city, phone, country FROM orders")
            .replace("digits", "phone", "[^0-9]", "")
            .sort("sort", "customer_no -ordered")
            .unique("unique", "customer_no")
            .write("out", ""));
    flows.put(
        "route",
        new Ktr()
            .query("in", ORDERS)
            .route("kind", "home", "away", term("-", "currency", "=", "String", "EUR"))
            .write("home", "")
            .from("kind")
            .select("away", "order_no ordered country currency price")
            .write("abroad", ""));
    flows.put(
        "daily",
        new Ktr()
            .query("in", "SELECT ordered, clerk, quantity, price, discount FROM orders")
            .select("day", "", "ordered|String|yyyy-MM-dd")
            .calculate("sums", "amount|Number|MULTIPLY|price|quantity")
            .sort("sort", "clerk ordered")
            .group("group", "clerk ordered", "SUM:amount COUNT_ALL:discount")
            .write("out", ""));
    flows.put(
        "match",
        new Ktr()
            .csv("customers", "customers.csv", OrderFlows.CUSTOMERS)
            .sort("sorted customers", "customer")
            .query("in", ORDERS + " ORDER BY customer_no, order_no")
            .join("join", "LEFT OUTER", "customer_no", "sorted customers", "customer")
            .select("pick", "order_no name segment ordered product price tracking")
            .write("out", ""));
    return flows;
  }
}
