package flowopt.ktr;

/** Kettle compares the names of steps and fields ignoring case. */
public final class Names {
  private Names() {}

  /** A map key that is equal for two names exactly when {@code equalsIgnoreCase} holds. */
  public static String key(String name) {
    char[] folded = null;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c >= 128 || (c >= 'A' && c <= 'Z')) {
        c = Character.toLowerCase(Character.toUpperCase(c));
      }
      if (c != name.charAt(i)) {
        folded = folded == null ? name.toCharArray() : folded;
        folded[i] = c;
      }
    }
    return folded == null ? name : new String(folded);
  }

  /** The name as messages show it. */
  public static String quote(String name) {
    return "'" + name + "'";
  }

  /** Whether Kettle could have made the first key from the second, which was taken. */
  public static boolean isNumbered(String key, String base) {
    return key.startsWith(base) && key.substring(base.length()).matches("(_\\d+)+");
  }
}
