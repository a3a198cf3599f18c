package flowopt.optimizer.auto;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A rewritten XML text as pieces of its original. Whatever both hold is only pointed at, so that a
 * stored plan repeats no password and no constant of a condition.
 *
 * <p>A token is a tag with the text that follows it. A piece is {@code FIRST+COUNT} for a run of
 * the original's tokens, {@code FIRST:COUNT} for a run of its characters, or else new text, which
 * starts with no digit.
 */
final class Patch {
  /** The parts of a date, which a new step may spell otherwise than the constant that has them. */
  private static final Pattern NUMBER = Pattern.compile("\\d{2,}");

  private static final Pattern REFERENCE = Pattern.compile("(\\d+)([+:])(\\d+)");

  private Patch() {}

  static List<String> between(String original, String rewritten) {
    List<String> from = tokens(original);
    List<String> to = tokens(rewritten);
    Map<String, List<Integer>> places = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      places.computeIfAbsent(from.get(i), token -> new ArrayList<>()).add(i);
    }
    List<String> pieces = new ArrayList<>();
    for (int next = 0; next < to.size(); ) {
      int first = 0;
      int count = 0;
      for (int place : places.getOrDefault(to.get(next), Collections.emptyList())) {
        int length = 1;
        while (place + length < from.size()
            && next + length < to.size()
            && from.get(place + length).equals(to.get(next + length))) {
          length++;
        }
        first = length > count ? place : first;
        count = Math.max(count, length);
      }
      if (count == 0) {
        spell(to.get(next), original, pieces);
      } else {
        pieces.add(first + "+" + count);
      }
      next += Math.max(1, count);
    }
    return pieces;
  }

  private static void spell(String token, String original, List<String> pieces) {
    int done = 0;
    for (Matcher number = NUMBER.matcher(token); number.find(); ) {
      int place = original.indexOf(number.group());
      if (place >= 0) {
        pieces.add(token.substring(done, number.start()));
        pieces.add(place + ":" + number.group().length());
        done = number.end();
      }
    }
    pieces.add(token.substring(done));
  }

  static String apply(String original, List<String> pieces) {
    List<String> from = tokens(original);
    StringBuilder text = new StringBuilder(original.length());
    for (String piece : pieces) {
      Matcher run = REFERENCE.matcher(piece);
      if (!run.matches()) {
        text.append(piece);
        continue;
      }
      int first = Integer.parseInt(run.group(1));
      int end = first + Integer.parseInt(run.group(3));
      text.append(
          run.group(2).equals("+")
              ? String.join("", from.subList(first, end))
              : original.substring(first, end));
    }
    return text.toString();
  }

  private static List<String> tokens(String xml) {
    List<String> tokens = new ArrayList<>();
    for (int start = 0; start < xml.length(); ) {
      int next = xml.indexOf('<', start + 1);
      int end = next < 0 ? xml.length() : next;
      tokens.add(xml.substring(start, end));
      start = end;
    }
    return tokens;
  }
}
