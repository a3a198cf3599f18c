package flowopt.profile.run;

import java.io.Serializable;

/** A SELECT that returns how many rows a source has. */
public final class CountQuery implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String connection;
  public final String sql;
  public final boolean replacesVariables;

  public CountQuery(String connection, String sql, boolean replacesVariables) {
    this.connection = connection;
    this.sql = sql;
    this.replacesVariables = replacesVariables;
  }
}
