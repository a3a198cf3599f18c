package flowopt.report.job;

import flowopt.profile.night.Night;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Times of a job, which run from milliseconds to hours. */
public final class Times {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

  private Times() {}

  public static String of(long millis) {
    long seconds = Math.round(millis / 1e3);
    if (seconds >= 3_600) {
      long minutes = Math.round(millis / 6e4);
      return String.format(Locale.ROOT, "%d h %02d min", minutes / 60, minutes % 60);
    }
    if (seconds >= 100) {
      return String.format(Locale.ROOT, "%d min %02d s", seconds / 60, seconds % 60);
    }
    if (millis % 1_000 == 0) {
      return seconds + " s";
    }
    return millis >= 1_000 ? String.format(Locale.ROOT, "%.1f s", millis / 1e3) : millis + " ms";
  }

  static String share(double share) {
    return share > 0 && share < 0.005 ? "<1%" : Math.round(100 * share) + "%";
  }

  static String start(Night night) {
    return MINUTE.format(night.started());
  }
}
