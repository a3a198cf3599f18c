import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Writes the synthetic input of a sample: {@code java GenerateData.java SAMPLE ROWS DIR}. The same
 * arguments give the same bytes. It is one file so that Java can run it without a build.
 */
public abstract class GenerateData {
  private static final long SEED = 2014;
  static final LocalDate FIRST_DAY = LocalDate.of(2024, 6, 1);
  static final int DAYS = 100;

  final Random random = new Random(SEED);
  private Path folder;

  abstract void write(long rows) throws IOException;

  public static void main(String[] args) {
    Map<String, Supplier<GenerateData>> samples = new TreeMap<>();
    samples.put("twitter", Twitter::new);
    samples.put("insurance", Insurance::new);
    samples.put("energy", Energy::new);
    samples.put("web", Web::new);
    samples.put("telecom", Telecom::new);
    if (args.length != 3 || !samples.containsKey(args[0]) || !args[1].matches("[0-9]{1,18}")) {
      String names = String.join("|", samples.keySet());
      exit("usage: java GenerateData.java " + names + " ROWS DIR (ROWS is a whole number)");
    }
    try {
      GenerateData generator = samples.get(args[0]).get();
      generator.folder = Files.createDirectories(Paths.get(args[2]));
      generator.write(Long.parseLong(args[1]));
    } catch (IOException e) {
      exit(args[2] + ": cannot be written (" + e + "); choose another folder");
    }
  }

  private static void exit(String message) {
    System.err.println(message);
    System.exit(2);
  }

  String timestamp(int day) {
    return FIRST_DAY.plusDays(day)
        + (" " + twoDigits(random.nextInt(24)))
        + (":" + twoDigits(random.nextInt(60)))
        + (":" + twoDigits(random.nextInt(60)));
  }

  String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  int oneTo(int highest) {
    return 1 + random.nextInt(highest);
  }

  Writer open(String name, String header) throws IOException {
    return Files.newBufferedWriter(folder.resolve(name)).append(header).append('\n');
  }

  static void line(Writer out, Object... values) throws IOException {
    StringBuilder line = new StringBuilder();
    for (Object value : values) {
      line.append(value).append(',');
    }
    line.setCharAt(line.length() - 1, '\n');
    out.append(line);
  }

  static String twoDigits(int value) {
    return value < 10 ? "0" + value : String.valueOf(value);
  }

  /** The size of a table that grows with the main input. */
  static int onePer(int rowsEach, long rows) {
    return (int) Math.min(Integer.MAX_VALUE - 1, rows / rowsEach + 1);
  }

  /**
   * Each tweet draws its product, place and time uniformly and independently. The sizes give the
   * selectivities of Kougka and Gounaris (DOLAP 2014, Table 1): the product filter keeps 45 of 50
   * products, the date filter 20 of 100 days, and the region filter 22% of the campaigns. The
   * 180,000 tweets that are left of a million fall into 18,000 groups.
   */
  private static final class Twitter extends GenerateData {
    private static final String[] PRODUCT_TYPES =
        "phone tablet laptop camera watch speaker monitor printer router accessory".split(" ");
    private static final String[] MODELS = "mini lite plus pro max".split(" ");
    private static final int PRODUCTS = PRODUCT_TYPES.length * MODELS.length;
    private static final int REGIONS = 20;
    private static final int PLACES = 200;

    /** The days that the date filter keeps, 1 to 20 August, counted from the first day. */
    private static final int FIRST_REPORT_DAY = 61;

    private static final int REPORT_DAYS = 20;

    private static final String[] CAMPAIGNS = "launch loyalty discount bundle trade-in".split(" ");
    private static final String[] OTHER_CAMPAIGN_REGIONS = {"South", "East", "West"};
    private static final int NORTH_PERCENT = 22;

    private static final String[] WORDS =
        ("love great excellent happy fast good best amazing reliable recommend"
                + " hate awful terrible angry slow bad worst broken faulty refund"
                + " the my this new is was and but so very really just today again after with"
                + " battery screen price delivery update setup design sound support box week"
                + " bought tried using arrived feels looks works think still now")
            .split(" ");
    private static final int MIN_WORDS = 5;
    private static final int MAX_WORDS = 16;
    private static final int MAX_SALES = 50_000;

    @Override
    void write(long rows) throws IOException {
      writeProducts();
      writeRegions();
      writeCampaigns();
      writeSales(writeTweets(rows));
    }

    private void writeProducts() throws IOException {
      try (Writer out = open("products.csv", "product_name,product_id,product_type")) {
        for (int product = 0; product < PRODUCTS; product++) {
          line(out, productName(product), product + 1, PRODUCT_TYPES[product / MODELS.length]);
        }
      }
    }

    private void writeRegions() throws IOException {
      try (Writer out = open("regions.csv", "place,region")) {
        for (int place = 0; place < PLACES; place++) {
          line(out, placeName(place), regionName(place % REGIONS));
        }
      }
    }

    /** One campaign for each product and region, run from one of four campaign regions. */
    private void writeCampaigns() throws IOException {
      int pairs = PRODUCTS * REGIONS;
      List<String> runFrom =
          new ArrayList<>(Collections.nCopies(pairs * NORTH_PERCENT / 100, "North"));
      while (runFrom.size() < pairs) {
        runFrom.add(pick(OTHER_CAMPAIGN_REGIONS));
      }
      Collections.shuffle(runFrom, random);
      try (Writer out = open("campaigns.csv", "product_id,region,campaign,campaign_region")) {
        for (int pair = 0; pair < pairs; pair++) {
          String region = regionName(pair % REGIONS);
          line(out, pair / REGIONS + 1, region, pick(CAMPAIGNS), runFrom.get(pair));
        }
      }
    }

    /** Returns the combinations of day, product and region that were tweeted about. */
    private BitSet writeTweets(long rows) throws IOException {
      BitSet mentioned = new BitSet();
      try (Writer out = open("tweets.csv", "tweet_id,created_at,place,product_name,tweet_text")) {
        for (long id = 1; id <= rows; id++) {
          int day = random.nextInt(DAYS);
          int product = random.nextInt(PRODUCTS);
          int place = random.nextInt(PLACES);
          mentioned.set(combination(day, product, place % REGIONS));
          line(out, id, timestamp(day), placeName(place), productName(product), text());
        }
      }
      return mentioned;
    }

    /** Covers the report's days, and only what was tweeted about, so a small set stays small. */
    private void writeSales(BitSet mentioned) throws IOException {
      try (Writer out = open("sales.csv", "product_id,region,sale_date,total_sales")) {
        for (int day = FIRST_REPORT_DAY; day < FIRST_REPORT_DAY + REPORT_DAYS; day++) {
          for (int product = 0; product < PRODUCTS; product++) {
            for (int region = 0; region < REGIONS; region++) {
              if (mentioned.get(combination(day, product, region))) {
                int total = random.nextInt(MAX_SALES);
                line(out, product + 1, regionName(region), FIRST_DAY.plusDays(day), total);
              }
            }
          }
        }
      }
    }

    private String text() {
      String[] words = new String[MIN_WORDS + random.nextInt(MAX_WORDS - MIN_WORDS + 1)];
      for (int i = 0; i < words.length; i++) {
        words[i] = pick(WORDS);
      }
      return String.join(" ", words);
    }

    private static int combination(int day, int product, int region) {
      return (day * PRODUCTS + product) * REGIONS + region;
    }

    private static String productName(int product) {
      return PRODUCT_TYPES[product / MODELS.length] + "-" + MODELS[product % MODELS.length];
    }

    private static String placeName(int place) {
      return "place-" + (place + 1);
    }

    private static String regionName(int region) {
      return "R" + twoDigits(region + 1);
    }
  }

  /** Claims, of which one in eight is still open. The other two files are the database's tables. */
  private static final class Insurance extends GenerateData {
    private static final int CLAIMS_PER_POLICY = 20;
    private static final int PROVIDERS = 300;
    private static final String[] STATUSES =
        "open paid paid paid paid paid denied withdrawn".split(" ");

    @Override
    void write(long rows) throws IOException {
      int policies = onePer(CLAIMS_PER_POLICY, rows);
      try (Writer out = open("policies.csv", "policy_id,plan,deductible,copay_percent")) {
        for (int id = 1; id <= policies; id++) {
          line(out, id, pick("B", "S", "G"), pick("0", "100", "250"), pick("10", "20", "30"));
        }
      }
      try (Writer out = open("providers.csv", "provider_id,network,specialty")) {
        for (int id = 1; id <= PROVIDERS; id++) {
          line(out, id, chance(30) ? "out" : "in", pick("general", "dental", "surgery", "imaging"));
        }
      }
      String header = "claim_id,policy_id,provider_id,service_date,status,procedure,billed";
      try (Writer out = open("claims.csv", header)) {
        for (long id = 1; id <= rows; id++) {
          LocalDate day = FIRST_DAY.plusDays(random.nextInt(DAYS));
          BigDecimal billed = BigDecimal.valueOf(oneTo(chance(50) ? 30_000 : 300_000), 2);
          String code = "P" + oneTo(900);
          line(out, id, oneTo(policies), oneTo(PROVIDERS), day, pick(STATUSES), code, billed);
        }
      }
    }
  }

  /** Readings in no order, a tenth of them estimated, from meters of which 60% are in homes. */
  private static final class Energy extends GenerateData {
    private static final int READINGS_PER_METER = 50;
    private static final int TARIFFS = 40;
    private static final int DISTRICTS = 25;

    @Override
    void write(long rows) throws IOException {
      try (Writer out = open("tariffs.csv", "tariff_code,tariff_name,cents_per_kwh")) {
        for (int id = 1; id <= TARIFFS; id++) {
          line(out, "T" + id, pick("flat-", "night-", "green-") + id, 15 + oneTo(25));
        }
      }
      int meters = onePer(READINGS_PER_METER, rows);
      try (Writer out = open("meters.csv", "meter_no,tariff,district,customer_type,model")) {
        for (int id = 1; id <= meters; id++) {
          String customer = chance(60) ? "household" : pick("business", "public");
          String district = "D" + twoDigits(oneTo(DISTRICTS));
          line(out, id, "T" + oneTo(TARIFFS), district, customer, pick("M100", "M200", "M350"));
        }
      }
      String header = "reading_id,meter_id,read_at,watt_hours,voltage,quality";
      try (Writer out = open("readings.csv", header)) {
        for (long id = 1; id <= rows; id++) {
          String time = timestamp(random.nextInt(DAYS));
          BigDecimal voltage = BigDecimal.valueOf(2200 + oneTo(200), 1);
          String quality = chance(10) ? "estimated" : "actual";
          line(out, id, oneTo(meters), time, oneTo(20_000), voltage, quality);
        }
      }
    }
  }

  /** The logs of two servers. Half of the requests are for static files, and 15% from robots. */
  private static final class Web extends GenerateData {
    private static final int PAGES = 500;
    private static final String[] BROWSERS = {
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/126.0 Safari/537.36",
      "Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Mobile Safari/537.36",
      "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5) Version/17.5 Mobile Safari/604.1",
      "Mozilla/5.0 (X11; Linux x86_64; rv:127.0) Gecko/20100101 Firefox/127.0"
    };
    private static final String[] ROBOTS = {"Mozilla/5.0 (compatible; SearchBot/2.1)", "curl/8.5"};

    @Override
    void write(long rows) throws IOException {
      writeLog("access-1.csv", rows - rows / 2);
      writeLog("access-2.csv", rows / 2);
    }

    private void writeLog(String name, long rows) throws IOException {
      try (Writer out = open(name, "client,logged_at,request,status,bytes,agent")) {
        for (long row = 0; row < rows; row++) {
          String client = "10.0." + random.nextInt(256) + "." + oneTo(254);
          String time = timestamp((int) (row * DAYS / rows));
          String request = (chance(95) ? "GET " : "POST ") + address() + " HTTP/1.1";
          String status = chance(5) ? pick("403", "404", "404", "500") : pick("200", "200", "304");
          line(
              out,
              client,
              time,
              request,
              status,
              oneTo(90_000),
              pick(chance(15) ? ROBOTS : BROWSERS));
        }
      }
    }

    private String address() {
      if (chance(50)) {
        return "/static/" + oneTo(PAGES) + pick(".css", ".js", ".png");
      }
      String query = chance(30) ? "?ref=" + pick("mail", "search", "feed") : "";
      return pick("/products/", "/articles/", "/help/") + oneTo(PAGES) + query;
    }
  }

  /** Call records, a quarter of them from abroad. One row in twenty repeats a recent one. */
  private static final class Telecom extends GenerateData {
    private static final int NETWORKS = 120;
    private static final int HOME_NETWORKS = 3;
    private static final int RECENT = 50;

    /** Odd, so that multiplying by it scatters the numbers of the calls without a collision. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    @Override
    void write(long rows) throws IOException {
      try (Writer out = open("networks.csv", "network,zone,cents_per_minute")) {
        for (int id = 1; id <= NETWORKS; id++) {
          String zone = id <= HOME_NETWORKS ? "home" : pick("near", "far", "satellite");
          line(out, "NET" + id, zone, oneTo(200));
        }
      }
      String header = "call_id,subscriber,started_at,seconds,network,call_type,cell,device,cause";
      Object[][] recent = new Object[RECENT][];
      try (Writer out = open("calls.csv", header)) {
        for (long row = 0; row < rows; row++) {
          Object[] call = row >= RECENT && chance(5) ? recent[random.nextInt(RECENT)] : call(row);
          recent[(int) (row % RECENT)] = call;
          line(out, call);
        }
      }
    }

    private Object[] call(long number) {
      return new Object[] {
        Long.toHexString((number + 1) * SCATTER),
        "S" + oneTo(500_000),
        timestamp(random.nextInt(DAYS)),
        chance(15) ? 0 : oneTo(1800),
        pick("NET", "net") + oneTo(chance(75) ? HOME_NETWORKS : NETWORKS),
        pick("outgoing", "incoming", "forwarded"),
        "C" + oneTo(9000),
        "model-" + oneTo(400),
        pick("normal", "normal", "busy", "dropped")
      };
    }
  }
}
