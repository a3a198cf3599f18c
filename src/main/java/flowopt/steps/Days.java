package flowopt.steps;

import java.time.LocalDate;
import java.util.Optional;

/** A range of days, both ends included. */
public final class Days {
  public static final Days ALL = new Days(LocalDate.MIN, LocalDate.MAX);

  private final LocalDate first;
  private final LocalDate last;

  private Days(LocalDate first, LocalDate last) {
    this.first = first;
    this.last = last;
  }

  public Days from(LocalDate day) {
    return and(new Days(day, LocalDate.MAX));
  }

  public Days until(LocalDate day) {
    return and(new Days(LocalDate.MIN, day));
  }

  public Days and(Days other) {
    return new Days(
        first.isAfter(other.first) ? first : other.first,
        last.isBefore(other.last) ? last : other.last);
  }

  public Optional<LocalDate> first() {
    return Optional.of(first).filter(day -> !day.equals(LocalDate.MIN));
  }

  public Optional<LocalDate> last() {
    return Optional.of(last).filter(day -> !day.equals(LocalDate.MAX));
  }

  public boolean covers(Days other) {
    return !first.isAfter(other.first) && !last.isBefore(other.last);
  }
}
