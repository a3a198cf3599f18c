package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import java.util.Collection;
import java.util.function.Predicate;

/**
 * A short name for a list of things, which two lists share only if their texts are equal. It holds
 * 128 bits, mixed as in MurmurHash3. A check takes dozens for each step, and SHA-256 would be half
 * of its time.
 */
public final class Digest {
  private static final long ODD_1 = 0x87c37b91114253d5L;
  private static final long ODD_2 = 0x4cf5ad432745937fL;
  private static final int OPEN = -1;
  private static final int CLOSE = -2;
  private static final int LETTERS_A_HALF = 11;

  private long first;
  private long second;

  private Digest() {}

  /** Lists may be nested. Anything else counts by its text. */
  public static String of(Object... parts) {
    Digest digest = new Digest();
    for (Object part : parts) {
      digest.add(part);
    }
    return digest.finish();
  }

  /**
   * Of a step's settings, less some of them. Comments, layout and the case of tags do not count.
   */
  static String ofSettings(Element xml, Predicate<Element> isLeftOut) {
    Digest digest = new Digest();
    digest.addContent(xml, isLeftOut);
    return digest.finish();
  }

  private void addContent(Element xml, Predicate<Element> isLeftOut) {
    mix(OPEN, 0);
    for (Element child : xml.children()) {
      if (!child.tag().isEmpty() && !isLeftOut.test(child)) {
        add(Names.key(child.tag()));
        add(child.text());
        addContent(child, isLeftOut);
      }
    }
    mix(CLOSE, 0);
  }

  private void add(Object part) {
    if (part instanceof Collection) {
      mix(OPEN, 0);
      for (Object item : (Collection<?>) part) {
        add(item);
      }
      mix(CLOSE, 0);
      return;
    }
    String text = part.toString();
    mix(text.length(), 0);
    for (int i = 0; i < text.length(); i += 8) {
      mix(fourChars(text, i), fourChars(text, i + 4));
    }
  }

  private static long fourChars(String text, int start) {
    long packed = 0;
    for (int i = start, end = Math.min(start + 4, text.length()); i < end; i++) {
      packed = (packed << Character.SIZE) | text.charAt(i);
    }
    return packed;
  }

  private void mix(long low, long high) {
    first ^= Long.rotateLeft(low * ODD_1, 31) * ODD_2;
    first = (Long.rotateLeft(first, 27) + second) * 5 + 0x52dce729;
    second ^= Long.rotateLeft(high * ODD_2, 33) * ODD_1;
    second = (Long.rotateLeft(second, 31) + first) * 5 + 0x38495ab5;
  }

  /** Spells out the whole state, six bits to a letter. */
  private String finish() {
    char[] letters = new char[2 * LETTERS_A_HALF];
    for (int i = 0; i < LETTERS_A_HALF; i++) {
      letters[i] = (char) ('0' + ((first >>> (6 * i)) & 63));
      letters[LETTERS_A_HALF + i] = (char) ('0' + ((second >>> (6 * i)) & 63));
    }
    return new String(letters);
  }
}
