import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a shop's synthetic extracts for the warehouse sample: {@code java GenerateWarehouse.java
 * ORDERS DIR}. The same arguments give the same bytes.
 */
public final class GenerateWarehouse {
  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
  private static final int DAYS = 90;
  private static final String[] CURRENCIES = {"EUR", "GBP", "USD", "CHF"};
  private static final String[] CITIES = {"Berlin", "Leeds", "Lyon", "Austin", "Basel", "Turin"};

  private final Random random = new Random(2014);
  private final Path folder;
  private final int orders;
  private final int products;
  private final int customers;

  private GenerateWarehouse(int orders, Path folder) {
    this.folder = folder;
    this.orders = orders;
    products = orders / 10 + 1;
    customers = orders / 3 + 1;
  }

  public static void main(String[] args) {
    if (args.length != 2 || !args[0].matches("[0-9]{1,7}")) {
      System.err.println(
          "usage: java GenerateWarehouse.java ORDERS DIR (ORDERS is below 10 million)");
      System.exit(2);
    }
    try {
      Path folder = Files.createDirectories(Path.of(args[1]));
      GenerateWarehouse shop = new GenerateWarehouse(Integer.parseInt(args[0]), folder);
      shop.writeProducts();
      shop.writeCustomers();
      shop.writeRates();
      shop.writeOrders();
    } catch (IOException e) {
      System.err.println(args[1] + ": cannot be written (" + e + "); choose another folder");
      System.exit(2);
    }
  }

  /** The catalogue, then new prices for a tenth of it. */
  private void writeProducts() throws IOException {
    List<String> lines = headed("sku,product_name,category,list_price");
    for (int i = 0; i < products + products / 10; i++) {
      int n = i < products ? i : random.nextInt(products);
      String category = List.of("Garden", "Kitchen", "Office", "Toys").get(n % 4);
      add(lines, "SKU-" + n, category + " article " + n, category, money());
    }
    Files.write(folder.resolve("products.csv"), lines);
  }

  /** Everyone on the first day, then a fifth as many changes, in their order. */
  private void writeCustomers() throws IOException {
    List<String> lines = headed("customer_no,customer_name,city,segment,changed_on");
    int changes = customers / 5;
    for (int i = 0; i < customers + changes; i++) {
      int n = i < customers ? i : random.nextInt(customers);
      long day = i < customers ? 0 : 1 + (i - customers) * (DAYS - 1L) / changes;
      String segment = pick("Consumer", "Consumer", "Business");
      add(lines, "C" + n, "Customer " + n, pick(CITIES), segment, FIRST_DAY.plusDays(day));
    }
    Files.write(folder.resolve("customers.csv"), lines);
  }

  /** There are none at weekends. */
  private void writeRates() throws IOException {
    List<String> lines = headed("currency,rate_date,rate");
    for (int day = 0; day < DAYS; day++) {
      for (int i = 0; day % 7 < 5 && i < CURRENCIES.length; i++) {
        BigDecimal rate = BigDecimal.valueOf(i == 0 ? 10_000 : 9000 + random.nextInt(3000), 4);
        add(lines, CURRENCIES[i], FIRST_DAY.plusDays(day), rate);
      }
    }
    Files.write(folder.resolve("rates.csv"), lines);
  }

  /** A few orders name a product or a customer that the other extracts lack. */
  private void writeOrders() throws IOException {
    List<String> lines =
        headed("order_no,ordered_on,customer_no,sku,quantity,unit_price,currency,channel,payment");
    List<String> shipped = headed("order_no,shipped_on,carrier");
    List<String> cancelled = headed("order_no");
    for (int n = 1; n <= orders; n++) {
      LocalDate day = FIRST_DAY.plusDays((n - 1L) * DAYS / orders);
      add(
          lines,
          n,
          day,
          "C" + random.nextInt(customers + customers / 100),
          "SKU-" + random.nextInt(products + products / 100),
          1 + random.nextInt(5),
          money(),
          pick(CURRENCIES),
          pick("Web", "App", "Store", "Phone"),
          pick("Card", "Invoice", "Voucher"));
      int fate = random.nextInt(100);
      if (fate < 70) {
        add(shipped, n, day.plusDays(1 + random.nextInt(4)), pick("Post", "Courier"));
      } else if (fate < 75) {
        add(cancelled, n);
      }
    }
    Files.write(folder.resolve("orders.csv"), lines);
    Files.write(folder.resolve("shipments.csv"), shipped);
    Files.write(folder.resolve("cancellations.csv"), cancelled);
  }

  private BigDecimal money() {
    return BigDecimal.valueOf(199 + random.nextInt(20_000), 2);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static List<String> headed(String header) {
    return new ArrayList<>(List.of(header));
  }

  private static void add(List<String> lines, Object... values) {
    lines.add(Stream.of(values).map(String::valueOf).collect(Collectors.joining(",")));
  }
}
