package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Packed;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Reads and writes dates whose mask has only numbers of a fixed width, such as yyyy-MM-dd. */
final class DateMask implements Parser, Printer {
  private static final String LETTERS = "yMdHmsS";
  private static final int[] WIDTHS = {4, 2, 2, 2, 2, 2, 3};
  private static final String LITERALS = " -/:.,_T";
  private static final int[] DAYS_OF_MONTH = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  private static final int[] DAYS_BEFORE = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  private static final int LEAP_DAYS_BEFORE_1970 = 477;

  /** The text of a date, with the part's number in the place of each digit. */
  private final byte[] template;

  private final Zone zone;
  private final int[] parts = new int[WIDTHS.length];

  private DateMask(byte[] template, TimeZone zone) {
    this.template = template;
    this.zone = new Zone(zone);
  }

  static @Nullable DateMask of(SimpleDateFormat format) {
    return of(format, format.toPattern());
  }

  static @Nullable DateMask of(SimpleDateFormat format, String pattern) {
    NumberFormat numbers = format.getNumberFormat();
    if (format.getCalendar().getClass() != GregorianCalendar.class
        || !(numbers instanceof DecimalFormat)
        || !NumberParser.hasOnlyMinus((DecimalFormat) numbers)) {
      return null;
    }
    String mask = pattern.replace("'T'", "T");
    byte[] template = new byte[mask.length()];
    int[] widths = new int[WIDTHS.length];
    for (int i = 0; i < template.length; i++) {
      char letter = mask.charAt(i);
      int part = LETTERS.indexOf(letter);
      boolean apart = part >= 0 && widths[part]++ > 0 && mask.charAt(i - 1) != letter;
      if (apart || (part < 0 && LITERALS.indexOf(letter) < 0)) {
        return null;
      }
      template[i] = (byte) (part < 0 ? letter : part);
    }
    for (int part = 0; part < widths.length; part++) {
      if (widths[part] != WIDTHS[part] && (part < 3 || widths[part] > 0)) {
        return null;
      }
    }
    return new DateMask(template, format.getTimeZone());
  }

  @Override
  public long parse(byte[] bytes, int start, int end) {
    if (end - start != template.length) {
      return Packed.NULL;
    }
    int[] part = parts;
    Arrays.fill(part, 0);
    for (int i = 0; i < template.length; i++) {
      int expected = template[i];
      int digit = bytes[start + i] - '0';
      if (expected < WIDTHS.length && digit >= 0 && digit <= 9) {
        part[expected] = 10 * part[expected] + digit;
      } else if (expected < WIDTHS.length || expected != digit + '0') {
        return Packed.NULL;
      }
    }
    long day = dayOf(part[0], part[1], part[2]);
    if (day == Packed.NULL || part[3] > 23 || part[4] > 59 || part[5] > 59) {
      return Packed.NULL;
    }
    return zone.toInstant(
        day * Zone.DAY + ((part[3] * 60L + part[4]) * 60 + part[5]) * 1000 + part[6]);
  }

  private static long dayOf(int year, int month, int day) {
    int leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 1 : 0;
    if (month < 1 || month > 12 || day < 1) {
      return Packed.NULL;
    }
    if (day > DAYS_OF_MONTH[month - 1] + (month == 2 ? leap : 0)) {
      return Packed.NULL;
    }
    int past = year - 1;
    int leapDays = past / 4 - past / 100 + past / 400 - LEAP_DAYS_BEFORE_1970;
    return 365L * (year - 1970)
        + leapDays
        + DAYS_BEFORE[month - 1]
        + (month > 2 ? leap : 0)
        + day
        - 1;
  }

  @Override
  public boolean print(long cell, Bytes out) {
    long local = zone.toLocal(cell);
    if (local == Packed.NULL) {
      return false;
    }
    long day = Math.floorDiv(local, Zone.DAY);
    int millis = (int) (local - day * Zone.DAY);
    LocalDate date = LocalDate.ofEpochDay(day);
    int[] part = parts;
    part[0] = date.getYear();
    part[1] = date.getMonthValue();
    part[2] = date.getDayOfMonth();
    part[3] = millis / 3_600_000;
    part[4] = millis / 60_000 % 60;
    part[5] = millis / 1000 % 60;
    part[6] = millis % 1000;
    byte[] target = out.reserve(template.length);
    for (int i = template.length - 1; i >= 0; i--) {
      byte next = template[i];
      if (next < WIDTHS.length) {
        target[out.size + i] = (byte) ('0' + part[next] % 10);
        part[next] /= 10;
      } else {
        target[out.size + i] = next;
      }
    }
    out.size += template.length;
    return true;
  }
}
