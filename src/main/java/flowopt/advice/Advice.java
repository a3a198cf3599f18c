package flowopt.advice;

import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** One problem, with its evidence and its remedy. Immutable. */
public final class Advice {
  /** What is at stake, the gravest first. */
  public enum Kind {
    HANG,
    MEMORY,
    TIME
  }

  /** Hangs, then memory, then the most time. */
  public static final Comparator<Advice> BY_STAKE =
      Comparator.<Advice, Kind>comparing(advice -> advice.kind)
          .thenComparingDouble(advice -> -advice.nanos);

  /** The name of the rule, as the manual and JSON have it. */
  public final String rule;

  public final Kind kind;

  /** Empty if it is about the whole transformation. */
  public final String step;

  /** What was found, in whole sentences. */
  public final String evidence;

  /** What to do, in whole sentences. They end in a colon if there is {@link #sql}. */
  public final String remedy;

  private String sql = "";
  private double nanos;
  private boolean measured;
  private OptionalLong bitesAt = OptionalLong.empty();

  Advice(String rule, Kind kind, String step, String evidence, String remedy) {
    this.rule = rule;
    this.kind = kind;
    this.step = step;
    this.evidence = evidence;
    this.remedy = remedy;
  }

  private Advice changed(Consumer<Advice> edit) {
    Advice copy = new Advice(rule, kind, step, evidence, remedy);
    copy.sql = sql;
    copy.nanos = nanos;
    copy.measured = measured;
    copy.bitesAt = bitesAt;
    edit.accept(copy);
    return copy;
  }

  Advice withSql(String text) {
    return changed(copy -> copy.sql = text);
  }

  Advice staking(double time, boolean isMeasured) {
    return changed(
        copy -> {
          copy.nanos = time;
          copy.measured = isMeasured;
        });
  }

  Advice bitingAt(long rows) {
    return changed(copy -> copy.bitesAt = OptionalLong.of(rows));
  }

  /** SQL for the user to copy. */
  public Optional<String> sql() {
    return sql.isEmpty() ? Optional.empty() : Optional.of(sql);
  }

  /**
   * The time of the work that the remedy shortens, and so the most that it can save. Empty unless
   * that work was timed; an estimate only ranks the advice.
   */
  public OptionalDouble nanosAtStake() {
    return measured ? OptionalDouble.of(nanos) : OptionalDouble.empty();
  }

  double rank() {
    return nanos;
  }

  /** The number of rows past which a hang sets in, where there is one. */
  public OptionalLong bitesAt() {
    return bitesAt;
  }

  public boolean isHang() {
    return kind == Kind.HANG;
  }

  /** All of it on one line. */
  @Override
  public String toString() {
    return evidence + " " + remedy + (sql.isEmpty() ? "" : " " + sql);
  }
}
