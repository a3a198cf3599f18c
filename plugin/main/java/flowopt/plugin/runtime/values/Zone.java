package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Packed;
import java.util.Arrays;
import java.util.TimeZone;

/** Turns instants into local times and back, on days that are far from any change of the clocks. */
public final class Zone {
  public static final long DAY = 86_400_000;

  /** 1902 and 2899, in days since 1970. Calendars and zones have more rules outside. */
  private static final long FIRST_DAY = -24_837;

  private static final long LAST_DAY = 339_000;
  private static final int CHANGING = Integer.MIN_VALUE;
  private static final int CACHED_DAYS = 1 << 12;

  private final TimeZone zone;
  private final int[] days = new int[CACHED_DAYS];
  private final int[] offsets = new int[CACHED_DAYS];

  public Zone(TimeZone zone) {
    this.zone = (TimeZone) zone.clone();
    Arrays.fill(days, Integer.MIN_VALUE);
  }

  /** {@link Packed#NULL} if the day is not plain. */
  public long toLocal(long instant) {
    int offset = offsetAround(instant);
    return offset == CHANGING ? Packed.NULL : instant + offset;
  }

  /** {@link Packed#NULL} if the day is not plain. */
  long toInstant(long local) {
    int offset = offsetAround(local);
    return offset == CHANGING ? Packed.NULL : local - offset;
  }

  private int offsetAround(long millis) {
    if (millis < FIRST_DAY * DAY || millis > LAST_DAY * DAY) {
      return CHANGING;
    }
    int day = (int) ((millis - FIRST_DAY * DAY) / DAY + FIRST_DAY);
    int slot = day & (CACHED_DAYS - 1);
    if (days[slot] != day) {
      days[slot] = day;
      offsets[slot] = steadyOffset(day);
    }
    return offsets[slot];
  }

  /** The margin covers the whole local day, whatever the offset. */
  private int steadyOffset(int day) {
    int offset = zone.getOffset((day - 2) * DAY);
    for (int near = day - 1; near <= day + 3; near++) {
      if (zone.getOffset(near * DAY) != offset) {
        return CHANGING;
      }
    }
    return offset;
  }
}
