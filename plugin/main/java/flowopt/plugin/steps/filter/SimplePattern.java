package flowopt.plugin.steps.filter;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Matches whole texts against a regular expression, with Java's answers. Most patterns in filters,
 * and every plain LIKE, are a row of characters and classes with repeat counts. On ASCII text those
 * are matched in one pass, with a bit for each place in the pattern (the shift-and method).
 * Everything else goes to Java.
 */
final class SimplePattern implements Predicate<String> {
  private static final int ASCII = 128;

  /** One bit is kept for "past the end". */
  private static final int MOST_PLACES = Long.SIZE - 1;

  private static final String ESCAPE = "\\\\[dDsSwW\\p{Punct}]";

  /** Something that matches exactly one character, and then how often. Laziness changes nothing. */
  private static final Pattern PIECE =
      Pattern.compile(
          ("(?<atom>[^\\\\\\[\\](){}*+?|^$]|" + ESCAPE)
              + ("|\\[(?!\\^\\])(?:[^\\\\\\[\\]]|" + ESCAPE + "){1,64}+\\])")
              + "(?:(?:(?<sign>[*+?])|\\{(?<least>\\d\\d?)(?<comma>,(?<most>\\d\\d?)?)?\\})\\??)?");

  private final Matcher java;

  /** For each character, the places that take it. */
  private final long[] takes = new long[ASCII];

  private long optional;
  private long repeating;
  private int places;

  private SimplePattern(Matcher java) {
    this.java = java;
  }

  /** The result belongs to one thread. Throws as {@link Pattern#compile} does. */
  static Predicate<String> compile(String regex) {
    Matcher java = Pattern.compile(regex).matcher("");
    SimplePattern simple = new SimplePattern(java);
    return simple.parse(regex) ? simple : text -> java.reset(text).matches();
  }

  private boolean parse(String regex) {
    Matcher piece = PIECE.matcher(regex);
    int position = regex.startsWith("^") ? 1 : 0;
    while (piece.region(position, regex.length()).lookingAt()) {
      if (!add(piece)) {
        return false;
      }
      position = piece.end();
    }
    String rest = regex.substring(position);
    return rest.isEmpty() || rest.equals("$");
  }

  private boolean add(Matcher piece) {
    String sign = piece.group("sign");
    int least = sign == null || sign.equals("+") ? 1 : 0;
    int most = 1;
    boolean unbounded = sign != null && !sign.equals("?");
    if (piece.group("least") != null) {
      least = Integer.parseInt(piece.group("least"));
      boolean hasMost = piece.group("most") != null;
      unbounded = piece.group("comma") != null && !hasMost;
      most = hasMost ? Integer.parseInt(piece.group("most")) : Math.max(least, unbounded ? 1 : 0);
    }
    if (places + most > MOST_PLACES) {
      return false;
    }
    long all = ((1L << most) - 1) << places;
    optional |= all & (-1L << (places + least));
    places += most;
    repeating |= unbounded ? 1L << (places - 1) : 0;
    // Java says which characters the atom stands for, so that classes need no parser here.
    Matcher atom = Pattern.compile(piece.group("atom")).matcher("");
    for (char character = 0; character < ASCII; character++) {
      takes[character] |= atom.reset(String.valueOf(character)).matches() ? all : 0;
    }
    return true;
  }

  @Override
  public boolean test(String text) {
    long waiting = skipOptional(1);
    for (int i = 0; i < text.length() && waiting != 0; i++) {
      char character = text.charAt(i);
      if (character >= ASCII) {
        return java.reset(text).matches();
      }
      long matched = waiting & takes[character];
      waiting = skipOptional(matched << 1 | (matched & repeating));
    }
    return (waiting >>> places & 1) != 0;
  }

  /** The addition carries each bit along the run of optional places that it stands in. */
  private long skipOptional(long waiting) {
    return waiting | ((optional + (waiting & optional)) ^ optional);
  }
}
