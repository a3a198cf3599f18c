package flowopt.ui;

import java.util.ResourceBundle;

/** The texts of the dialog and the menus, from messages.properties or a translation of it. */
public final class Messages {
  private static final ResourceBundle BUNDLE = ResourceBundle.getBundle("flowopt.ui.messages");

  private Messages() {}

  /** The text is a pattern for {@link String#format}. */
  public static String get(String key, Object... values) {
    return String.format(BUNDLE.getString(key), values);
  }

  public static ResourceBundle bundle() {
    return BUNDLE;
  }

  /** For labels, tips and menus, which would take an ampersand in a name for a mnemonic. */
  public static String literal(String text) {
    return text.replace("&", "&&");
  }
}
