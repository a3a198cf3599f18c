package flowopt.plugin.kitchen;

import org.pentaho.di.i18n.BaseMessages;

/** The texts of the job entry. */
final class Messages {
  static final String PACKAGE = "flowopt.plugin.kitchen";

  private Messages() {}

  static String get(String key, String... arguments) {
    return BaseMessages.getString(Messages.class, key, arguments);
  }
}
