package flowopt.advice;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers and lists in a sentence. */
final class Words {
  private Words() {}

  static String count(double count) {
    return String.format(Locale.ROOT, "%,d", Math.round(count));
  }

  static String rows(double count) {
    return count(count) + (Math.round(count) == 1 ? " row" : " rows");
  }

  static String percent(double share) {
    return Math.min(99, Math.round(100 * share)) + "%";
  }

  /** "a, b and c". */
  static String list(Collection<?> items) {
    List<String> texts = items.stream().map(Object::toString).collect(Collectors.toList());
    int last = texts.size() - 1;
    return last < 1
        ? String.join("", texts)
        : String.join(", ", texts.subList(0, last)) + " and " + texts.get(last);
  }
}
