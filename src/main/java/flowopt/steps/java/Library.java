package flowopt.steps.java;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The Java methods and constants that change nothing. Any other may do anything. */
final class Library {
  /** Pure on every class that a field or a call listed here can give. Date's setters are not. */
  private static final Set<String> METHODS =
      words(
          "abs add after before booleanValue charAt compareTo compareToIgnoreCase concat contains"
              + " divide doubleValue endsWith equals equalsIgnoreCase floatValue format getDate"
              + " getDay getHours getMinutes getMonth getSeconds getTime getYear indexOf intValue"
              + " isEmpty isInfinite isNaN lastIndexOf length longValue matches max min multiply"
              + " negate parse pow remainder replace replaceAll replaceFirst setScale signum"
              + " startsWith stripTrailingZeros substring subtract toLowerCase toPlainString"
              + " toString toUpperCase trim");

  private static final Pattern STATIC =
      Pattern.compile(
          "(java\\.lang\\.)?(Math\\.(abs|[a]?(sin|cos|tan)|atan2|cbrt|ceil|exp|floor|hypot|log"
              + "|log10|max|min|pow|rint|round|signum|sqrt|toDegrees|toRadians|PI|E)"
              + "|(Long|Integer|Double|Boolean)\\.(valueOf|toString|parse(Long|Int|Double|Boolean)"
              + "|MAX_VALUE|MIN_VALUE|TRUE|FALSE|isNaN)"
              + "|String\\.(valueOf|format)|Character\\.(is|to)[A-Z]\\w+)"
              + "|java\\.math\\.(BigDecimal\\.(valueOf|ZERO|ONE|TEN|ROUND_\\w+)"
              + "|RoundingMode\\.[A-Z_]+)");

  private static final Pattern CONSTRUCTOR =
      Pattern.compile(
          "(java\\.lang\\.)?(Long|Integer|Double|Boolean|String)|java\\.math\\.BigDecimal"
              + "|java\\.util\\.Date|java\\.text\\.(SimpleDateFormat|DecimalFormat)");

  private static final Set<String> VOLATILE =
      words("Math.random System.currentTimeMillis System.nanoTime java.util.UUID.randomUUID");

  /** Calls that cannot fail on values that are not null, as receiver, name and argument types. */
  private static final Map<String, Term.Type> SAFE = new HashMap<>();

  static {
    safe(Term.Type.BOOLEAN, "STRING.isEmpty[] DOUBLE.isNaN[] BOOLEAN.booleanValue[]");
    safe(Term.Type.BOOLEAN, "STRING.contains[STRING] DATE.after[DATE] DATE.before[DATE]");
    safe(Term.Type.BOOLEAN, "STRING.startsWith[STRING] STRING.endsWith[STRING]");
    safe(Term.Type.INT, "STRING.length[] STRING.indexOf[STRING] STRING.lastIndexOf[STRING]");
    safe(Term.Type.BOOLEAN, "STRING.startsWith[STRING,INT]");
    safe(Term.Type.INT, "STRING.indexOf[STRING,INT]");
    safe(Term.Type.INT, "STRING.compareTo[STRING] STRING.compareToIgnoreCase[STRING]");
    safe(Term.Type.INT, "DATE.compareTo[DATE] DECIMAL.compareTo[DECIMAL] DECIMAL.signum[]");
    safe(Term.Type.INT, "LONG.intValue[] DOUBLE.intValue[] DECIMAL.intValue[]");
    safe(Term.Type.LONG, "LONG.longValue[] DOUBLE.longValue[] DECIMAL.longValue[] DATE.getTime[]");
    safe(Term.Type.LONG, "Math.abs[LONG] Math.round[DOUBLE]");
    safe(Term.Type.DOUBLE, "LONG.doubleValue[] DOUBLE.doubleValue[] DECIMAL.doubleValue[]");
    safe(Term.Type.DOUBLE, "Math.abs[DOUBLE] Math.floor[DOUBLE] Math.ceil[DOUBLE]");
    safe(Term.Type.DOUBLE, "Math.sqrt[DOUBLE] Math.random[]");
    safe(Term.Type.STRING, "STRING.trim[] STRING.toLowerCase[] STRING.toUpperCase[]");
    safe(Term.Type.STRING, "STRING.concat[STRING] STRING.replace[STRING,STRING]");
    safe(Term.Type.STRING, "LONG.toString[] DOUBLE.toString[] DECIMAL.toString[]");
  }

  private Library() {}

  static boolean isMethod(String name) {
    return METHODS.contains(name);
  }

  static boolean isStatic(String qualifiedName) {
    return STATIC.matcher(qualifiedName).matches() || isVolatile(qualifiedName);
  }

  static boolean isConstructor(String className) {
    return CONSTRUCTOR.matcher(className).matches();
  }

  static boolean isVolatile(String qualifiedName) {
    return VOLATILE.contains(qualifiedName);
  }

  /** The type of a call that cannot fail. The name is qualified by a class or a receiver type. */
  static Optional<Term.Type> safeResult(String name, List<Term> arguments) {
    if (arguments.size() == 1 && takesNull(name, arguments.get(0))) {
      return Optional.of(Term.Type.BOOLEAN);
    }
    String types =
        arguments.stream()
            .map(argument -> argument.nullable ? "?" : argument.type.name())
            .collect(Collectors.joining(",", "[", "]"));
    return Optional.ofNullable(SAFE.get(name + types));
  }

  private static boolean takesNull(String name, Term argument) {
    return name.endsWith(".equals")
        || (name.equals("STRING.equalsIgnoreCase") && argument.type == Term.Type.STRING);
  }

  private static void safe(Term.Type result, String calls) {
    words(calls).forEach(call -> SAFE.put(call, result));
  }

  private static Set<String> words(String text) {
    return new HashSet<>(Arrays.asList(text.split(" ")));
  }
}
