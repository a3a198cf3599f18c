package flowopt.plugin.runtime.jdbc;

/** The user's say in what is accelerated. */
public final class Options {
  /** Takes the fast path wherever it is safe, even where it does not pay. */
  final boolean eager;

  /** Allows databases that were not tried. */
  final boolean standardSql;

  public Options(boolean eager, boolean standardSql) {
    this.eager = eager;
    this.standardSql = standardSql;
  }
}
