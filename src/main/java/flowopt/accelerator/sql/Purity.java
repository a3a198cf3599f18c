package flowopt.accelerator.sql;

import flowopt.accelerator.Refusal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a query only reads, and gives the same answer however often and early it runs. */
final class Purity {
  /**
   * What may stand before a bracket: keywords, types, and functions that every database has pure.
   */
  private static final Set<String> BEFORE_BRACKET =
      setOf(
          "SELECT FROM JOIN ON USING WHERE AND OR NOT IN EXISTS ANY ALL BETWEEN LIKE CASE WHEN THEN"
              + " ELSE BY HAVING DISTINCT UNION OVER CAST CHAR VARCHAR DECIMAL NUMERIC COUNT SUM MIN"
              + " MAX AVG COALESCE NULLIF IFNULL IF GREATEST LEAST ABS ROUND FLOOR CEIL CEILING MOD"
              + " LOWER UPPER TRIM LTRIM RTRIM LENGTH CHAR_LENGTH SUBSTR SUBSTRING LEFT RIGHT LPAD"
              + " RPAD REPLACE CONCAT CONCAT_WS EXTRACT DATE YEAR MONTH DAY DATE_TRUNC DATE_FORMAT"
              + " DATEDIFF TO_CHAR TO_DATE RANK DENSE_RANK");

  private static final Set<String> IMPURE =
      setOf(
          "INTO FOR LOCK NEXT NEXTVAL CURRVAL PREVIOUS ROWNUM SYSDATE SYSTIMESTAMP LOCALTIME"
              + " LOCALTIMESTAMP UTC_DATE UTC_TIME UTC_TIMESTAMP TABLESAMPLE SQL_CALC_FOUND_ROWS WITH");

  private static final Pattern NAME = Pattern.compile("[\\p{L}_\"`].*", Pattern.DOTALL);

  /** Variables, the clock, and signs that one database or driver reads in a way of its own. */
  private static final Pattern ODD =
      Pattern.compile(
          "CURRENT[_ ](DATE|TIME).*|NEXT\\s.*|[^'\"`]*([@#$\\[{]|:=).*|:|\\?.+", Pattern.DOTALL);

  private Purity() {}

  static void check(List<String> words) throws Refusal {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (IMPURE.contains(word) || ODD.matcher(word).matches()) {
        throw new Refusal("its SQL uses " + word);
      }
      boolean called = i + 1 < words.size() && words.get(i + 1).equals("(");
      boolean qualified = i > 0 && words.get(i - 1).equals(".");
      if (called && NAME.matcher(word).matches() && (qualified || !BEFORE_BRACKET.contains(word))) {
        throw new Refusal("its SQL calls the function " + word);
      }
    }
  }

  private static Set<String> setOf(String words) {
    return new HashSet<>(Arrays.asList(words.split(" ")));
  }
}
