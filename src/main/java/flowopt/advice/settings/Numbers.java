package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import java.util.OptionalLong;

/** Whole numbers in settings, which may be variables. */
final class Numbers {
  private Numbers() {}

  /** Empty if a variable has no known value, or the text is no number. */
  static OptionalLong of(Analysis analysis, String text) {
    String filled = analysis.knowledge().variables().expected(text).orElse("").trim();
    return filled.matches("-?\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(filled))
        : OptionalLong.empty();
  }
}
