package flowopt.profile.run;

import java.io.Serializable;

/** The format that a text file gives one of its listed fields. Empty text stands for none. */
public final class FieldFormat implements Serializable {
  private static final long serialVersionUID = 1L;

  public String mask = "";
  public int length;
  public int precision;
  public String decimal = "";
  public String grouping = "";
  public String currency = "";
  public String trimType = "";
  public String encoding = "";

  /** Whether the file cannot tell an Integer or a Date from a String that holds its text. */
  public boolean likeText;
}
