package flowopt.optimizer.auto;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A rewritten XML text as pieces of its original. Whatever both hold is only pointed at, so that a
 * stored plan repeats no password and no constant of a condition.
 *
 * <p>A token is a tag with the text that follows it. A piece is {@code FIRST+COUNT} for a run of
 * the original's tokens, or else new tokens, which start with {@code <}.
 */
final class Patch {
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
      pieces.add(count == 0 ? to.get(next) : first + "+" + count);
      next += Math.max(1, count);
    }
    return pieces;
  }

  static String apply(String original, List<String> pieces) {
    List<String> from = tokens(original);
    StringBuilder text = new StringBuilder(original.length());
    for (String piece : pieces) {
      if (piece.startsWith("<")) {
        text.append(piece);
      } else {
        int plus = piece.indexOf('+');
        int first = Integer.parseInt(piece.substring(0, plus));
        int count = Integer.parseInt(piece.substring(plus + 1));
        text.append(String.join("", from.subList(first, first + count)));
      }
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
