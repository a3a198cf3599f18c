import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Writes the synthetic input of twitter-sentiment.ktr: {@code java GenerateTweets.java ROWS DIR}.
 *
 * <p>Each tweet draws its product, place and time uniformly and independently. The sizes below give
 * the selectivities of Kougka and Gounaris (DOLAP 2014, Table 1): the product filter keeps 45 of 50
 * products, the date filter 20 of 100 days, and the region filter 22% of the campaigns. The 180,000
 * tweets that are left of a million fall into 18,000 groups. The same ROWS gives the same bytes.
 */
public final class GenerateTweets {
  private static final long SEED = 2014;

  private static final String[] PRODUCT_TYPES =
      "phone tablet laptop camera watch speaker monitor printer router accessory".split(" ");
  private static final String[] MODELS = "mini lite plus pro max".split(" ");
  private static final int PRODUCTS = PRODUCT_TYPES.length * MODELS.length;
  private static final int REGIONS = 20;
  private static final int PLACES = 200;

  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 6, 1);
  private static final int DAYS = 100;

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

  private final Random random = new Random(SEED);
  private final Path folder;

  private GenerateTweets(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) {
    if (args.length != 2 || !args[0].matches("[0-9]{1,18}")) {
      System.err.println("usage: java GenerateTweets.java ROWS DIR (ROWS is a whole number)");
      System.exit(2);
    }
    try {
      GenerateTweets generator = new GenerateTweets(Files.createDirectories(Paths.get(args[1])));
      generator.writeProducts();
      generator.writeRegions();
      generator.writeCampaigns();
      generator.writeSales(generator.writeTweets(Long.parseLong(args[0])));
    } catch (IOException e) {
      System.err.println(args[1] + ": cannot be written (" + e + "); choose another folder");
      System.exit(2);
    }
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

  private String timestamp(int day) {
    return FIRST_DAY.plusDays(day)
        + (" " + twoDigits(random.nextInt(24)))
        + (":" + twoDigits(random.nextInt(60)))
        + (":" + twoDigits(random.nextInt(60)));
  }

  private String text() {
    String[] words = new String[MIN_WORDS + random.nextInt(MAX_WORDS - MIN_WORDS + 1)];
    for (int i = 0; i < words.length; i++) {
      words[i] = pick(WORDS);
    }
    return String.join(" ", words);
  }

  private String pick(String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private Writer open(String name, String header) throws IOException {
    return Files.newBufferedWriter(folder.resolve(name)).append(header).append('\n');
  }

  private static void line(Writer out, Object... values) throws IOException {
    StringBuilder line = new StringBuilder();
    for (Object value : values) {
      line.append(value).append(',');
    }
    line.setCharAt(line.length() - 1, '\n');
    out.append(line);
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

  private static String twoDigits(int value) {
    return value < 10 ? "0" + value : String.valueOf(value);
  }
}
