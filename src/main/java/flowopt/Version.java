package flowopt;

/** The release. Plans that another release stored are made again. */
public final class Version {
  public static final String NUMBER = "0.2.0";

  private Version() {}
}
