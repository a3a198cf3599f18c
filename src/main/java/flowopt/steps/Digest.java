package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** A short name for a list of things, which two lists share only if their texts are equal. */
public final class Digest {
  private static final int BYTES = 18;

  private Digest() {}

  /** Lists may be nested. Anything else counts by its text. */
  public static String of(Object... parts) {
    StringBuilder text = new StringBuilder();
    append(Arrays.asList(parts), text);
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest(text.toString().getBytes(StandardCharsets.UTF_8));
      return Base64.getEncoder().encodeToString(Arrays.copyOf(hash, BYTES));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  private static void append(Object part, StringBuilder text) {
    if (part instanceof Collection) {
      text.append('[');
      ((Collection<?>) part).forEach(item -> append(item, text));
      text.append(']');
    } else {
      String value = part.toString();
      text.append(value.length()).append(':').append(value);
    }
  }

  /**
   * Of a step's settings, less some of them. Comments, layout and the case of tags do not count.
   */
  static String ofSettings(Element xml, Predicate<Element> isLeftOut) {
    return of(contentOf(xml, isLeftOut));
  }

  private static List<Object> contentOf(Element xml, Predicate<Element> isLeftOut) {
    List<Object> content = new ArrayList<>();
    for (Element child : xml.children()) {
      if (!child.tag().isEmpty() && !isLeftOut.test(child)) {
        content.add(Names.key(child.tag()));
        content.add(child.text());
        content.add(contentOf(child, isLeftOut));
      }
    }
    return content;
  }
}
