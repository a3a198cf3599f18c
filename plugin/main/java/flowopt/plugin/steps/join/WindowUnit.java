package flowopt.plugin.steps.join;

import flowopt.adaptive.join.Extent;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the size of a window counts. The ids are stored in users' files. */
enum WindowUnit {
  ROWS(null),
  MILLISECONDS(TimeUnit.MILLISECONDS),
  SECONDS(TimeUnit.SECONDS),
  MINUTES(TimeUnit.MINUTES),
  HOURS(TimeUnit.HOURS),
  DAYS(TimeUnit.DAYS);

  private final @Nullable TimeUnit time;

  WindowUnit(@Nullable TimeUnit time) {
    this.time = time;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Optional<WindowUnit> find(String id) {
    return Arrays.stream(values()).filter(unit -> unit.id().equalsIgnoreCase(id)).findFirst();
  }

  static String[] ids() {
    return Arrays.stream(values()).map(WindowUnit::id).toArray(String[]::new);
  }

  Extent extent(long size) {
    return time == null ? Extent.ofRows(size) : Extent.ofTime(time.toMillis(size));
  }
}
