package flowopt.plugin.steps;

import java.util.Arrays;
import org.pentaho.di.i18n.BaseMessages;

/** The texts of both steps. */
public final class Messages {
  public static final String PACKAGE = "flowopt.plugin.steps";

  private Messages() {}

  public static String get(String key, Object... arguments) {
    String[] texts = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    return BaseMessages.getString(Messages.class, key, texts);
  }
}
