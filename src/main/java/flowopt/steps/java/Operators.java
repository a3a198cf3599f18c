package flowopt.steps.java;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gives each operation its type, and notes whether any could fail to compile or to run. */
final class Operators {
  static final String LENGTH = ".length()";

  private static final Pattern SMALL_INT = Pattern.compile("0|[1-9]\\d{0,8}");
  private static final Pattern SMALL_LONG = Pattern.compile("(0|[1-9]\\d{0,17})[lL]");
  private static final Pattern DECIMAL = Pattern.compile("\\d*\\.\\d*[dD]?|\\d+[dD]");

  private boolean canThrow;
  private boolean comparesAddresses;

  boolean canThrow() {
    return canThrow;
  }

  /** Whether == meets two objects, whose identity a sort or a lookup can change. */
  boolean comparesAddresses() {
    return comparesAddresses;
  }

  void require(boolean safe) {
    canThrow |= !safe;
  }

  private Term unknown() {
    canThrow = true;
    return Term.of(Term.Type.OTHER);
  }

  Optional<Term> literal(String token) {
    if (token.equals("null")) {
      return Optional.of(Term.of(Term.Type.NULL));
    } else if (token.equals("true") || token.equals("false")) {
      return Optional.of(Term.of(Term.Type.BOOLEAN));
    } else if (token.startsWith("\"")) {
      return Optional.of(Term.of(Term.Type.STRING));
    } else if (token.startsWith("'")) {
      return Optional.of(Term.of(Term.Type.CHAR));
    } else if (!token.matches("\\.?\\d.*")) {
      return Optional.empty();
    }
    boolean isLong = SMALL_LONG.matcher(token).matches();
    boolean isDouble = DECIMAL.matcher(token).matches();
    // Octal numbers, exponents and numbers that may be out of range.
    require(isLong || isDouble || SMALL_INT.matcher(token).matches());
    Term.Type type = isLong ? Term.Type.LONG : isDouble ? Term.Type.DOUBLE : Term.Type.INT;
    return Optional.of(Term.of(type).spelled(token));
  }

  Term call(String name, List<Term> arguments) {
    return Library.safeResult(name, arguments).map(Term::of).orElseGet(this::unknown);
  }

  /** The operator is a sign, a negation or the type of a cast. */
  Term unary(String operator, Term operand) {
    if (operator.equals("!")) {
      require(operand.isPresent(Term.Type.BOOLEAN));
      Term negated = Term.of(Term.Type.BOOLEAN);
      negated.presentIfTrue.addAll(operand.presentIfFalse);
      negated.presentIfFalse.addAll(operand.presentIfTrue);
      return negated;
    }
    if (operator.equals("-") || operator.equals("+")) {
      // The Janino of Kettle 8.1 cannot negate a character.
      require(operand.type != Term.Type.CHAR);
      return operand.isPresentNumber() ? Term.of(operand.type) : number();
    }
    require(operand.isPresentNumber() && operand.primitive);
    return Term.of(Term.Type.valueOf(operator.toUpperCase(Locale.ROOT)));
  }

  /** A primitive of a width that no longer matters, since the expression can throw. */
  private Term number() {
    canThrow = true;
    return Term.of(Term.Type.DOUBLE);
  }

  Term binary(Term left, String operator, Term right) {
    switch (operator) {
      case "&&":
      case "||":
        return logical(left, operator.equals("&&"), right);
      case "==":
      case "!=":
        return equality(left, operator.equals("=="), right);
      case "<":
      case "<=":
      case ">":
      case ">=":
        return order(left, operator, right);
      default:
        return arithmetic(left, operator, right);
    }
  }

  private Term order(Term left, String operator, Term right) {
    require(left.isPresentNumber() && right.isPresentNumber());
    Term result = Term.of(Term.Type.BOOLEAN);
    if (left.text.endsWith(LENGTH) && right.text.matches("[1-9]\\d?|0")) {
      String field = left.text.substring(0, left.text.length() - LENGTH.length());
      boolean strict = operator.equals(">") || operator.equals("<=");
      for (int i = 0; i < Integer.parseInt(right.text) + (strict ? 1 : 0); i++) {
        (operator.startsWith(">") ? result.presentIfTrue : result.presentIfFalse)
            .add(Term.character(field, Integer.toString(i)));
      }
    }
    return result;
  }

  private Term logical(Term left, boolean both, Term right) {
    require(left.isPresent(Term.Type.BOOLEAN) && right.isPresent(Term.Type.BOOLEAN));
    Term result = Term.of(Term.Type.BOOLEAN);
    for (Term operand : Arrays.asList(left, right)) {
      if (both) {
        result.presentIfTrue.addAll(operand.presentIfTrue);
      } else {
        result.presentIfFalse.addAll(operand.presentIfFalse);
      }
    }
    return result;
  }

  private Term equality(Term left, boolean equal, Term right) {
    Term result = Term.of(Term.Type.BOOLEAN);
    if (left.type == Term.Type.NULL || right.type == Term.Type.NULL) {
      Term other = left.type == Term.Type.NULL ? right : left;
      require(!other.primitive);
      (equal ? result.presentIfFalse : result.presentIfTrue).add(other.text);
    } else {
      comparesAddresses |= !left.primitive && !right.primitive;
      require(
          (left.isPresentNumber() && right.isPresentNumber())
              || (left.isPresent(Term.Type.BOOLEAN) && right.isPresent(Term.Type.BOOLEAN)));
    }
    return result;
  }

  private Term arithmetic(Term left, String operator, Term right) {
    if (operator.equals("+") && (left.type == Term.Type.STRING || right.type == Term.Type.STRING)) {
      // Janino fails while it folds a null constant.
      require(left.type != Term.Type.NULL && right.type != Term.Type.NULL);
      return Term.of(Term.Type.STRING);
    }
    if (!left.isPresentNumber() || !right.isPresentNumber()) {
      boolean mayBeText = operator.equals("+") && !(left.type.isNumber() && right.type.isNumber());
      return mayBeText ? unknown() : number();
    }
    Term.Type wider = left.type.compareTo(right.type) > 0 ? left.type : right.type;
    boolean divides = operator.equals("/") || operator.equals("%");
    require(!divides || wider == Term.Type.DOUBLE || right.text.matches("[1-9].*"));
    return Term.of(wider);
  }

  /** The conditional operator, which unboxes one branch if the other is primitive. */
  Term choose(Term test, Term yes, Term no) {
    require(test.isPresent(Term.Type.BOOLEAN));
    if (yes.primitive || no.primitive) {
      // The Janino of Kettle 8.1 does not compile that.
      require(yes.primitive && no.primitive);
      return yes.isPresent(no.type) && !no.nullable ? Term.of(yes.type) : unknown();
    }
    if (yes.type == no.type || yes.type == Term.Type.NULL || no.type == Term.Type.NULL) {
      Term.Type type = yes.type == Term.Type.NULL ? no.type : yes.type;
      // Janino gives two nulls no type that fits anything else.
      require(type != Term.Type.NULL);
      return Term.object(type, yes.nullable || no.nullable);
    }
    return unknown();
  }
}
