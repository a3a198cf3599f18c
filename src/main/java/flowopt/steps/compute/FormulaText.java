package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BIG_NUMBER;
import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.steps.field.FieldType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an OpenFormula expression for the fields that it names and the class of its result. */
final class FormulaText {
  private static final int MAX_DEPTH = 200;

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+(\"[^\"]*+(?:\"\"[^\"]*+)*+\"|\\[[^\\[\\]\"]++]|[A-Za-z_][\\w.]*+"
              + "|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?|<>|<=|>=|[-+*/^&=<>%();])");

  private static final Set<String> COMPARISONS = words("= <> < > <= >=");
  private static final Set<String> ARITHMETIC = words("+ - * / ^");
  private static final Set<String> CLOCKS = words("NOW TODAY YESTERDAY PREVWEEKDAY");
  private static final Set<String> GIVE_TEXT =
      words("CONCATENATE LEFT LOWER MID PROPER REPLACE REPT RIGHT SUBSTITUTE TEXT TRIM UPPER");
  private static final Set<String> GIVE_BOOLEANS =
      words("AND OR NOT XOR TRUE FALSE EXACT ISBLANK ISERR ISERROR ISNA ISNUMBER ISTEXT");
  private static final Set<String> GIVE_DECIMALS = words("ABS INT LEN MOD SUM");

  /** Pure functions whose class of result is not relied on. */
  private static final Set<String> OTHERS =
      words(
          "IF IFNA NA CHOOSE ISEVEN ISODD ISLOGICAL ISNONTEXT DATE DATEDIF DATEVALUE DATETIMEVALUE"
              + " DAY DAYS HOUR MINUTE SECOND MONTH TIME WEEKDAY YEAR ACOS ACOSH ASIN ATAN ATAN2"
              + " COS SIN EXP LN LOG LOG10 POWER SQRT AVERAGE EVEN ODD MAX MIN MAXA MINA N VAR"
              + " ASC CHAR CLEAN CODE FIND FIXED SEARCH STRINGCOUNT T UNICHAR UNICODE URLENCODE"
              + " VALUE BEGINSWITH CONTAINS ENDSWITH EQUALS IN LIKE");

  private final Function<String, FieldType> fieldReader;
  private final List<String> tokens = new ArrayList<>();
  private final FieldType resultType;
  private int position;
  private boolean understood = true;
  private boolean isVolatile;

  /** The reader is told of each field that the formula names, and answers with its type. */
  FormulaText(String text, Function<String, FieldType> fieldReader) {
    this.fieldReader = fieldReader;
    Matcher token = TOKEN.matcher(text);
    int end = 0;
    while (token.region(end, text.length()).lookingAt()) {
      tokens.add(token.group().trim());
      end = token.end();
    }
    resultType = expression(0);
    understood &= position == tokens.size() && text.substring(end).trim().isEmpty();
  }

  boolean isUnderstood() {
    return understood;
  }

  boolean isVolatile() {
    return isVolatile;
  }

  /** The type of every result that is not null; unknown if it may differ from row to row. */
  FieldType resultType() {
    return resultType;
  }

  /** The operator that binds most loosely makes the result. */
  private FieldType expression(int depth) {
    FieldType type = operand(depth);
    Set<String> operators = new HashSet<>();
    while (COMPARISONS.contains(peek()) || ARITHMETIC.contains(peek()) || peek().equals("&")) {
      operators.add(next());
      operand(depth);
    }
    if (operators.isEmpty()) {
      return type;
    }
    if (!Collections.disjoint(operators, COMPARISONS)) {
      return BOOLEAN;
    }
    return operators.contains("&") ? STRING : BIG_NUMBER;
  }

  private FieldType operand(int depth) {
    boolean signed = skip("-") || skip("+");
    FieldType type = primary(depth);
    return skip("%") || (signed && type != BIG_NUMBER) ? UNKNOWN : type;
  }

  private FieldType primary(int depth) {
    String token = next();
    char start = token.isEmpty() || depth > MAX_DEPTH ? ')' : token.charAt(0);
    if (start == '"') {
      return STRING;
    } else if (start == '[') {
      FieldType type = fieldReader.apply(token.substring(1, token.length() - 1));
      // The library turns any numeric result into a BigDecimal.
      return type.isNumeric() ? BIG_NUMBER : type == STRING || type == BOOLEAN ? type : UNKNOWN;
    } else if (start == '.' || Character.isDigit(start)) {
      return BIG_NUMBER;
    } else if (start == '(') {
      FieldType type = expression(depth + 1);
      understood &= skip(")");
      return type;
    } else if (Character.isLetter(start) && skip("(")) {
      return call(token.toUpperCase(Locale.ROOT), depth + 1);
    }
    understood = false;
    position = tokens.size();
    return UNKNOWN;
  }

  private FieldType call(String name, int depth) {
    List<FieldType> arguments = new ArrayList<>();
    if (!skip(")")) {
      do {
        arguments.add(expression(depth));
      } while (skip(";"));
      understood &= skip(")");
    }
    if (name.equals("IF") && arguments.size() == 3 && arguments.get(1) == arguments.get(2)) {
      return arguments.get(1);
    } else if (GIVE_TEXT.contains(name)) {
      return STRING;
    } else if (GIVE_BOOLEANS.contains(name)) {
      return BOOLEAN;
    } else if (GIVE_DECIMALS.contains(name)) {
      return BIG_NUMBER;
    }
    isVolatile |= CLOCKS.contains(name);
    understood &= CLOCKS.contains(name) || OTHERS.contains(name);
    return UNKNOWN;
  }

  private String peek() {
    return position < tokens.size() ? tokens.get(position) : "";
  }

  private String next() {
    return position < tokens.size() ? tokens.get(position++) : "";
  }

  private boolean skip(String token) {
    boolean found = peek().equals(token);
    position += found ? 1 : 0;
    return found;
  }

  private static Set<String> words(String list) {
    return new HashSet<>(Arrays.asList(list.split(" ", -1)));
  }
}
