package flowopt.steps.source;

import flowopt.ktr.Element;
import flowopt.steps.field.Shape;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** What a file's encoding means for its fields. */
public final class Encodings {
  private static final String PLAIN = "Az 09-.:/";

  private Encodings() {}

  /** Whether the step's encoding has ASCII's bytes for ASCII, which UTF-16 and EBCDIC do not. */
  public static boolean keepsAscii(Element source) {
    String name = source.text("encoding");
    byte[] bytes = PLAIN.getBytes(StandardCharsets.US_ASCII);
    try {
      return name.isEmpty() || new String(bytes, Charset.forName(name)).equals(PLAIN);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /**
   * The shape of a field as the step stores it. Kettle encodes what it compares with a lazy field
   * as the platform does, and decodes it as the file's, so in another encoding no test can be
   * trusted.
   */
  static Shape stored(Element source, Shape converted) {
    if (!source.flag("lazy_conversion")) {
      return converted;
    }
    return keepsAscii(source) ? converted.with(Shape.Trait.LAZY) : Shape.UNKNOWN;
  }
}
