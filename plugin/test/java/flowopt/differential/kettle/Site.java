package flowopt.differential.kettle;

import flowopt.differential.Dice;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.Callable;

/** A server's locale, zone and kettle.properties. They hold for a whole JVM, so one at a time. */
public enum Site {
  PLAIN(7, Locale.US, "UTC"),
  COMMA(4, Locale.GERMANY, "Europe/Berlin"),
  NULLS_ARE_ZERO(4, Locale.US, "UTC", "AGGREGATION_ALL_NULLS_ARE_ZERO=Y"),
  NULLS_COUNT(
      1,
      Locale.GERMANY,
      "Europe/Berlin",
      "AGGREGATION_ALL_NULLS_ARE_ZERO=Y",
      "AGGREGATION_MIN_NULL_IS_VALUED=Y",
      "FILTER_TREAT_NULLS_AS_NOT_ZERO=Y"),
  EMPTY_IS_NOT_NULL(2, Locale.US, "America/Sao_Paulo", "EMPTY_STRING_DIFFERS_FROM_NULL=Y"),
  OLD_HABITS(
      1,
      Locale.US,
      "UTC",
      "LENIENT_STRING_TO_NUMBER_CONVERSION=Y",
      "COMPATIBILITY_SELECT_VALUES_TYPE_CHANGE_USES_TYPE_DEFAULTS=Y",
      "COMPATIBILITY_MEMORY_GROUP_BY_SUM_AVERAGE_RETURN_NUMBER_TYPE=Y",
      "COMPATIBILITY_DB_LOOKUP_USE_FIELDS_RETURN_TYPE_CHOSEN_IN_UI=Y"),
  OWN_MASKS(
      1,
      Locale.US,
      "Asia/Kolkata",
      "DEFAULT_INTEGER_FORMAT=000",
      "DEFAULT_NUMBER_FORMAT=#,##0.00",
      "DEFAULT_BIGNUMBER_FORMAT=0.000");

  private static final List<Site> DECK =
      Arrays.stream(values())
          .flatMap(site -> Collections.nCopies(site.weight, site).stream())
          .toList();

  private final int weight;
  private final Locale locale;
  private final String zone;
  private final String[] settings;

  Site(int weight, Locale locale, String zone, String... settings) {
    this.weight = weight;
    this.locale = locale;
    this.zone = zone;
    this.settings = settings;
  }

  public static Site of(long seed) {
    return new Dice(new Dice(seed).seed()).pick(DECK);
  }

  public Map<String, String> kettleProperties() {
    Map<String, String> properties = new HashMap<>();
    for (String setting : settings) {
      String[] parts = setting.split("=");
      properties.put("KETTLE_" + parts[0], parts[1]);
    }
    return properties;
  }

  public String decimalMark() {
    return String.valueOf(DecimalFormatSymbols.getInstance(locale).getDecimalSeparator());
  }

  /** What makes another JVM, such as Pan's, this site. */
  public String javaOptions() {
    StringBuilder options =
        new StringBuilder(
            "-Duser.language=%s -Duser.country=%s -Duser.timezone=%s"
                .formatted(locale.getLanguage(), locale.getCountry(), zone));
    Arrays.stream(settings).forEach(setting -> options.append(" -DKETTLE_").append(setting));
    return options.toString();
  }

  /** Makes this JVM the site while the work lasts. */
  public <T> T host(Callable<T> work) throws Exception {
    Locale outerLocale = Locale.getDefault();
    TimeZone outerZone = TimeZone.getDefault();
    Properties outer = (Properties) System.getProperties().clone();
    Locale.setDefault(locale);
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    System.getProperties().putAll(kettleProperties());
    try {
      return work.call();
    } finally {
      Locale.setDefault(outerLocale);
      TimeZone.setDefault(outerZone);
      for (String key : kettleProperties().keySet()) {
        System.getProperties().compute(key, (same, value) -> outer.get(key));
      }
    }
  }
}
