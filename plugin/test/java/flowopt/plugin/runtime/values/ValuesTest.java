package flowopt.plugin.runtime.values;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.steps.LocalKettle;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaFactory;

/** The fast conversions and comparisons against Kettle's own code. */
class ValuesTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 60);
  private static final String[] NUMBER_MASKS = {
    null,
    "#",
    "0",
    "#.#",
    "0.00",
    "#,##0.00",
    "#,###",
    "000000",
    "#.00",
    "####0.0#########",
    " 0;-0",
    "0.0%",
    "0.0E0",
    "$#,##0.00;($#,##0.00)",
    "#,#0.###",
    "0.",
    "0.000000000000000000",
    "\u00a4 0"
  };
  private static final String[] DATE_MASKS = {
    null,
    "yyyy-MM-dd",
    "yyyy-MM-dd HH:mm:ss",
    "dd/MM/yyyy",
    "yyyyMMddHHmmssSSS",
    "yyyy-MM-dd'T'HH:mm:ss.SSS",
    "MM.dd.yyyy HH",
    "yy-MM-dd",
    "d MMM yyyy",
    "yyyy-MM-dd hh:mm",
    "yyyy,MM,dd",
    "HH:mm"
  };
  private static final String[] ZONES = {
    "UTC",
    "Europe/Berlin",
    "America/Sao_Paulo",
    "Australia/Lord_Howe",
    "Pacific/Apia",
    "Asia/Kathmandu",
    "Africa/Monrovia"
  };
  private static final String[] TEXTS = {
    "", " ", "a", "A", "ab", "aB ", " ab", "_", "[", "é", "É", "aé", "az", "\u2003a", "a\u2003",
    "ß", "İ", "i", "\u212a", "k", "\u001fa"
  };

  private final Locale locale = Locale.getDefault();
  private final Random random = new Random(17);
  private String property = "";
  private int fast;

  private void enter(String language, String setting) {
    LocalKettle.start();
    Locale.setDefault(Locale.forLanguageTag(language));
    property = setting;
    System.setProperty(property, "Y");
  }

  @AfterEach
  void leave() {
    Locale.setDefault(locale);
    System.clearProperty(property);
  }

  @SafeVarargs
  private <T> T any(T... values) {
    return values[random.nextInt(values.length)];
  }

  private ValueMetaInterface field(int type) throws KettleException {
    ValueMetaInterface field = ValueMetaFactory.createValueMeta("f", type);
    field.setConversionMask(any(field.isDate() ? DATE_MASKS : NUMBER_MASKS));
    field.setDecimalSymbol(any(".", ".", ",", null));
    field.setGroupingSymbol(any(",", ".", " ", null));
    field.setLength(any(-1, -1, 9), any(-1, 2));
    field.setTrimType(random.nextInt(4));
    field.setDateFormatLenient(random.nextBoolean());
    field.setDateFormatTimeZone(TimeZone.getTimeZone(any(ZONES)));
    field.setStringEncoding(any(null, "UTF-8", "ISO-8859-1", "windows-1252", "UTF-16LE"));
    return field;
  }

  private static ValueMetaInterface lazy(ValueMetaInterface normal) throws KettleException {
    ValueMetaInterface field = normal.clone();
    field.setStorageMetadata(
        ValueMetaFactory.cloneValueMeta(normal, ValueMetaInterface.TYPE_STRING));
    field.setStorageType(ValueMetaInterface.STORAGE_TYPE_BINARY_STRING);
    return field;
  }

  private Object value(ValueMetaInterface field) {
    long whole = random.nextLong() >> random.nextInt(64);
    if (field.isInteger()) {
      return any(whole, whole % 1000, 0L, Long.MIN_VALUE, Packed.NULL);
    }
    if (field.isNumber()) {
      double power = Math.pow(10, random.nextInt(7));
      return any(
          whole / power,
          whole % 100_000 / power,
          (whole % 1000 + 0.5) / power,
          random.nextDouble() * power,
          Math.nextUp(whole % 1000 / power),
          -0.0,
          any(Double.NaN, 1e-20, 1e23, Double.NEGATIVE_INFINITY));
    }
    if (field.isDate()) {
      long nearChange =
          any(1711846800000L, 1729990800000L, 1325239200000L, 1541300400000L, 1712415600000L);
      return new Date(
          any(
              whole % 9_000_000_000_000L,
              nearChange + random.nextInt() / 10,
              random.nextLong() % 4_000_000_000_000L));
    }
    return any(TEXTS);
  }

  private String misspelt(String text) {
    StringBuilder spelling = new StringBuilder(text);
    for (int edits = any(0, 0, 1, 2); edits > 0; edits--) {
      int at = random.nextInt(spelling.length() + 1);
      spelling.replace(
          at,
          at + random.nextInt(2),
          any("", " ", "-", "+", ".", ",", "0", "3", "6", "9", "E", "x", "\u0663", "\t"));
    }
    return spelling.toString();
  }

  private void requireSame(
      Conversion conversion, Conversion.Exact kettle, Object value, String what) {
    Object wanted;
    Object got;
    try {
      wanted = kettle.convert(value);
    } catch (KettleValueException e) {
      wanted = "fails";
    }
    try {
      Column result = conversion.apply(Boxed.repeat(value, 1));
      fast += result instanceof Packed ? 1 : 0;
      got = result.get(0);
    } catch (KettleValueException e) {
      got = "fails";
    }
    if (!Objects.equals(got, wanted)) {
      assertThat(got).as(what).isEqualTo(wanted);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "en-US, NONE",
    "de-DE, KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL",
    "fr-FR, KETTLE_LENIENT_STRING_TO_NUMBER_CONVERSION",
    "sv-SE, NONE",
    "th-TH, NONE",
    "ar-EG, NONE",
    "tr-TR, NONE"
  })
  void conversionsGiveWhatKettleGives(String language, String setting) throws Exception {
    enter(language, setting);
    for (int round = 0; round < 4 * ROUNDS; round++) {
      ValueMetaInterface field = field(any(1, 2, 3, 5));
      ValueMetaInterface text =
          ValueMetaFactory.cloneValueMeta(field, ValueMetaInterface.TYPE_STRING);
      ValueMetaInterface lazy = lazy(field);
      ValueMetaInterface[] kettles = {field.clone(), text.clone(), lazy.clone()};
      Conversion printing = Conversion.between(field, text);
      Conversion parsing = Conversion.between(text, field);
      Conversion decoding = Conversion.toNormal(lazy);
      String what =
          "%s %s %s %s %s "
              .formatted(
                  field.toStringMeta(),
                  field.getConversionMask(),
                  field.getDecimalSymbol(),
                  field.getGroupingSymbol(),
                  field.getDateFormatTimeZone().getID());
      for (int i = 0; i < 30; i++) {
        Object value = value(field);
        requireSame(printing, v -> kettles[1].convertData(kettles[0], v), value, what + value);
        String spelling = misspelt(kettles[0].getString(value));
        requireSame(parsing, v -> kettles[0].convertData(kettles[1], v), spelling, what + spelling);
        byte[] bytes = spelling.getBytes(Const.NVL(field.getStringEncoding(), "UTF-8"));
        requireSame(decoding, kettles[2]::convertToNormalStorageType, bytes, what + spelling);
      }
    }
    assertThat(fast).isGreaterThan(10 * ROUNDS);
  }

  @ParameterizedTest
  @CsvSource({"en-US, NONE", "tr-TR, KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL"})
  void comparisonsGiveWhatKettleGives(String language, String setting) throws Exception {
    enter(language, setting);
    for (int round = 0; round < 4 * ROUNDS; round++) {
      ValueMetaInterface field = field(any(1, 2, 2, 2, 3, 5));
      field.setCaseInsensitive(random.nextBoolean());
      field.setSortedDescending(random.nextBoolean());
      field.setCollatorDisabled(random.nextInt(5) > 0);
      field.setOutputPaddingEnabled(random.nextInt(5) == 0);
      Object[] values = new Object[16];
      Arrays.setAll(values, i -> i == 0 ? null : value(field));
      Column packed =
          field.isString()
              ? Text.of(new Boxed(values), StandardCharsets.UTF_8)
              : Fixed.of(new Boxed(values), Plain.kindOf(field));
      Column column = packed == null ? new Boxed(values) : packed;
      Comparer comparer = new Comparer(field, null);
      for (int i = 0; i < values.length * values.length; i++) {
        Object one = values[i / values.length];
        Object two = values[i % values.length];
        int got =
            Integer.signum(comparer.compare(column, i / values.length, column, i % values.length));
        assertThat(got)
            .as("[%s] [%s]", one, two)
            .isEqualTo(Integer.signum(field.compare(one, two)));
      }
    }
  }
}
