package flowopt.steps.script;

import static flowopt.steps.script.Builtin.Trait.CHANGES_RECEIVER;
import static flowopt.steps.script.Builtin.Trait.CONVERTS_ELEMENTS;
import static flowopt.steps.script.Builtin.Trait.FAILS;
import static flowopt.steps.script.Builtin.Trait.MAKES_PIECES;
import static flowopt.steps.script.Builtin.Trait.REPLACES;
import static flowopt.steps.script.Builtin.Trait.RESUMES;
import static flowopt.steps.script.Builtin.Trait.RETURNS_ARGUMENT;
import static flowopt.steps.script.Builtin.Trait.RETURNS_ELEMENT;
import static flowopt.steps.script.Builtin.Trait.STORES;
import static flowopt.steps.script.Builtin.Trait.VISITS;
import static flowopt.steps.script.Builtin.Trait.VOLATILE;
import static flowopt.steps.script.Kinds.ANY;
import static flowopt.steps.script.Kinds.ANY_REGEX;
import static flowopt.steps.script.Kinds.ARRAY;
import static flowopt.steps.script.Kinds.BOOLEAN;
import static flowopt.steps.script.Kinds.BOXED_BOOLEAN;
import static flowopt.steps.script.Kinds.CONVERTIBLE;
import static flowopt.steps.script.Kinds.DATE;
import static flowopt.steps.script.Kinds.INPUT_DATE;
import static flowopt.steps.script.Kinds.KEEP_OR_SKIP;
import static flowopt.steps.script.Kinds.MISSING;
import static flowopt.steps.script.Kinds.NONE;
import static flowopt.steps.script.Kinds.NULL;
import static flowopt.steps.script.Kinds.NUMBER;
import static flowopt.steps.script.Kinds.OBJECT;
import static flowopt.steps.script.Kinds.OLDER_OBJECT;
import static flowopt.steps.script.Kinds.OTHER;
import static flowopt.steps.script.Kinds.REGEX;
import static flowopt.steps.script.Kinds.STRING;
import static flowopt.steps.script.Kinds.UNDEFINED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.PropertyGet;

/**
 * The built-in functions, methods and constants that a script may use: those of JavaScript and of
 * Kettle that touch nothing outside the step. Kettle 8 and 9 run Rhino 1.7R3.
 */
final class Library {
  static final Set<String> NAMESPACES = names("Math Number String Date Array Object JSON RegExp");

  /** Kettle's functions that change nothing outside the flow, but depend on more than the row. */
  static final Set<String> HARMLESS =
      names(
          "getVariable getEnvironmentVar getProcessCount getTransformationName putRow"
              + " createRowCopy getInputRowMeta getOutputRowMeta");

  /** What new can make. */
  static final Kinds CONSTRUCTED = ARRAY.or(OBJECT).or(DATE).or(ANY_REGEX);

  static final Map<String, Kinds> CONSTANTS = new HashMap<>();

  private static final Map<String, Builtin> FUNCTIONS = new HashMap<>();
  private static final Map<String, List<Builtin>> METHODS = new HashMap<>();

  /** Most of Kettle's text functions cast undefined to a String, which fails. */
  private static final Kinds DEFINED = CONVERTIBLE.without(UNDEFINED);

  static {
    addConstants();
    addFunctions();
    addKettleFunctions();
    addTextMethods();
    addArrayMethods();
    addOtherMethods();
  }

  private Library() {}

  static @Nullable Builtin function(String name) {
    return FUNCTIONS.get(name);
  }

  static boolean hasMethod(String name) {
    return METHODS.containsKey(name);
  }

  /** The methods of this name, each for other kinds of receiver. */
  static List<Builtin> methods(String name) {
    return METHODS.getOrDefault(name, Collections.emptyList());
  }

  /** "parseInt" or "Math.abs" for such a node, else null. */
  static @Nullable String globalName(AstNode node) {
    if (node instanceof Name) {
      return ((Name) node).getIdentifier();
    }
    if (node instanceof PropertyGet && ((PropertyGet) node).getTarget() instanceof Name) {
      String owner = ((Name) ((PropertyGet) node).getTarget()).getIdentifier();
      if (NAMESPACES.contains(owner)) {
        return owner + "." + ((PropertyGet) node).getProperty().getIdentifier();
      }
    }
    return null;
  }

  static Set<String> names(String spaced) {
    return new HashSet<>(Arrays.asList(spaced.split(" ", -1)));
  }

  private static void addConstants() {
    CONSTANTS.put("undefined", UNDEFINED);
    CONSTANTS.put("SKIP_TRANSFORMATION", KEEP_OR_SKIP);
    CONSTANTS.put("CONTINUE_TRANSFORMATION", KEEP_OR_SKIP);
    for (String name :
        names(
            "NaN Infinity ABORT_TRANSFORMATION ERROR_TRANSFORMATION Math.PI Math.E Math.LN2"
                + " Math.LN10 Math.LOG2E Math.LOG10E Math.SQRT2 Math.SQRT1_2 Number.MAX_VALUE"
                + " Number.MIN_VALUE Number.NaN Number.POSITIVE_INFINITY"
                + " Number.NEGATIVE_INFINITY")) {
      CONSTANTS.put(name, NUMBER);
    }
  }

  private static void addFunctions() {
    define(
        "Math.abs Math.ceil Math.floor Math.round Math.min Math.max Math.pow Math.sqrt Math.exp"
            + " Math.log Math.sin Math.cos Math.tan Math.asin Math.acos Math.atan Math.atan2"
            + " parseInt parseFloat Number",
        giving(NUMBER));
    define("Math.trunc Math.sign Math.log10 Math.log2 Date.parse Date.UTC", giving(NUMBER, FAILS));
    define("Math.random Date.now", giving(NUMBER, VOLATILE));
    define("isNaN isFinite Boolean", giving(BOOLEAN));
    define("Array.isArray", giving(BOOLEAN).takingAnything());
    define("String String.fromCharCode", giving(STRING));
    define(
        "escape unescape encodeURI decodeURI encodeURIComponent decodeURIComponent",
        giving(STRING, FAILS));
    define("JSON.stringify", giving(STRING.or(UNDEFINED), FAILS));
    define("JSON.parse", giving(OTHER, FAILS));
    define("Object.keys", giving(ARRAY, MAKES_PIECES).taking(OBJECT.or(ARRAY)));
    define("Array", giving(ARRAY, STORES).taking());
    define("Object", giving(OBJECT, RETURNS_ARGUMENT).taking());
    define("RegExp", giving(REGEX, FAILS));
    // Rhino's calendar fails an assertion on years that are far out of range.
    define("Date", giving(DATE, FAILS));
  }

  private static void addKettleFunctions() {
    define("trim ltrim rtrim upper lower removeCRLF", giving(STRING.or(NULL)).taking(DEFINED));
    define(
        "getDigitsOnly removeDigits initCap escapeXml escapeHtml escapeSQL protectXMLCDATA",
        giving(STRING.or(NULL)).taking(DEFINED));
    define("LuhnCheck", giving(BOOLEAN).taking(DEFINED));
    // Despite their purpose, these two fail on null.
    define("isEmpty isMailValid", giving(BOOLEAN).taking(DEFINED.without(NULL)));
    define("isNum isDate", giving(BOOLEAN.or(MISSING)).taking(DEFINED));
    define("abs ceil floor", giving(NUMBER.or(MISSING)).taking(CONVERTIBLE));
    define(
        "year quarter month week",
        giving(NUMBER.or(UNDEFINED)).taking(INPUT_DATE.or(DATE).or(MISSING)));
    define("decode", giving(MISSING, FAILS, RETURNS_ARGUMENT));
    define(
        "substr replace lpad rpad fillString num2str date2str unEscapeXml unEscapeHtml",
        giving(STRING.or(MISSING), FAILS));
    define(
        "indexOf trunc str2num dateDiff getDayNumber isRegExp getOcuranceString",
        giving(NUMBER.or(MISSING), FAILS));
    define("isWorkingDay isCodepage", giving(BOOLEAN.or(MISSING), FAILS));
    define(
        "str2date dateAdd truncDate getNextWorkingDay getFiscalDate str2RegExp",
        giving(OTHER.or(MISSING), FAILS));
  }

  private static void addTextMethods() {
    method(
        "charAt substring substr slice concat toLowerCase toUpperCase toLocaleLowerCase"
            + " toLocaleUpperCase trim toString",
        new Builtin(STRING, STRING));
    method("charCodeAt indexOf lastIndexOf", new Builtin(STRING, NUMBER));
    method("equals equalsIgnoreCase", new Builtin(STRING, BOOLEAN));
    method("split", new Builtin(STRING, ARRAY, MAKES_PIECES));
    method("replace", new Builtin(STRING, STRING, REPLACES).taking(CONVERTIBLE, CONVERTIBLE));
    // These two compile any other argument as a pattern, which may be malformed.
    method("match", new Builtin(STRING, ARRAY.or(NULL), MAKES_PIECES).taking(ANY_REGEX));
    method("search", new Builtin(STRING, NUMBER).taking(ANY_REGEX));
    method("localeCompare", new Builtin(STRING, NUMBER, FAILS));
    method("startsWith endsWith includes", new Builtin(STRING, BOOLEAN, FAILS));
    method("repeat padStart padEnd trimLeft trimRight", new Builtin(STRING, STRING, FAILS));
    method("test", new Builtin(ANY_REGEX, BOOLEAN, RESUMES).taking(CONVERTIBLE));
    method(
        "exec", new Builtin(ANY_REGEX, ARRAY.or(NULL), RESUMES, MAKES_PIECES).taking(CONVERTIBLE));
  }

  private static void addArrayMethods() {
    method("indexOf lastIndexOf", new Builtin(ARRAY, NUMBER));
    method("join toString", new Builtin(ARRAY, STRING, CONVERTS_ELEMENTS));
    method("slice", new Builtin(ARRAY, ARRAY));
    method("concat", new Builtin(ARRAY, ARRAY, STORES).takingAnything());
    method("push unshift", new Builtin(ARRAY, NUMBER, CHANGES_RECEIVER, STORES).takingAnything());
    method("pop shift", new Builtin(ARRAY, UNDEFINED, CHANGES_RECEIVER, RETURNS_ELEMENT));
    method("reverse", new Builtin(ARRAY, ARRAY, CHANGES_RECEIVER));
    method("splice", new Builtin(ARRAY, ARRAY, CHANGES_RECEIVER, STORES));
    method("sort", new Builtin(ARRAY, ARRAY, CHANGES_RECEIVER, CONVERTS_ELEMENTS, VISITS).taking());
    method("forEach", new Builtin(ARRAY, UNDEFINED, VISITS).taking(ANY));
    method("some every", new Builtin(ARRAY, BOOLEAN, VISITS).taking(ANY));
    method("filter", new Builtin(ARRAY, ARRAY, VISITS).taking(ANY));
    method("map", new Builtin(ARRAY, ARRAY, VISITS, STORES).taking(ANY));
    method(
        "reduce reduceRight",
        new Builtin(ARRAY, NONE, VISITS, STORES, RETURNS_ELEMENT).taking(ANY, ANY));
  }

  private static void addOtherMethods() {
    method("toString", new Builtin(NUMBER.or(BOOLEAN).or(BOXED_BOOLEAN), STRING).taking());
    method("toFixed toPrecision toExponential", new Builtin(NUMBER, STRING, FAILS));
    method("hasOwnProperty", new Builtin(OBJECT, BOOLEAN, FAILS));
    method(
        "getTime getYear getMonth getDate getDay getTimezoneOffset",
        new Builtin(DATE.or(INPUT_DATE), NUMBER).taking());
    // A database's date can be a java.sql.Date, which has no time to give.
    method("getHours getMinutes getSeconds", new Builtin(DATE.or(INPUT_DATE), NUMBER, FAILS));
    method(
        "getFullYear getMilliseconds getUTCFullYear getUTCMonth getUTCDate getUTCDay getUTCHours"
            + " getUTCMinutes getUTCSeconds",
        new Builtin(DATE, NUMBER));
    method("toISOString toUTCString toDateString", new Builtin(DATE, STRING, FAILS));
    method(
        "setTime setYear setFullYear setMonth setDate setHours setMinutes setSeconds"
            + " setMilliseconds",
        new Builtin(DATE, NUMBER, CHANGES_RECEIVER, FAILS));
    // Compatibility mode wraps each field in a Value, which is made for one row and written back.
    method(
        "getString getInteger getNumber getBigNumber getBoolean getDate isNull setValue Clone"
            + " str2num num2str str2dat dat2str",
        new Builtin(OLDER_OBJECT, OLDER_OBJECT.or(OTHER), FAILS));
  }

  private static Builtin giving(Kinds result, Builtin.Trait... traits) {
    return new Builtin(NONE, result, traits);
  }

  private static void define(String names, Builtin builtin) {
    names(names).forEach(name -> FUNCTIONS.put(name, builtin));
  }

  private static void method(String names, Builtin builtin) {
    names(names)
        .forEach(name -> METHODS.computeIfAbsent(name, n -> new ArrayList<>()).add(builtin));
  }
}
