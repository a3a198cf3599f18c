package flowopt.ktr;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What is known of a flow's variables before it runs. A value that the user gave is settled. A
 * parameter's default is only expected, since any run can override it.
 */
public final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)}|%%(.*?)%%");

  /** Kettle's own limit on variables that name other variables. */
  private static final int MAX_NESTING = 50;

  private static final int MAX_LENGTH = 1 << 20;

  private final Map<String, String> settled = new HashMap<>();
  private final Map<String, String> expected = new HashMap<>();

  private final Set<String> given;
  private final Set<String> reliedOn = new ConcurrentSkipListSet<>();

  public Variables(Flow flow, Map<String, String> given) {
    this.given = new HashSet<>(given.keySet());
    settled.put("Internal.Transformation.Name", flow.xml().text("info/name"));
    settled.putAll(given);
    for (Element parameter : flow.xml().all("info/parameters/parameter")) {
      expected.put(parameter.text("name"), parameter.text("default_value"));
    }
    expected.putAll(settled);
  }

  private Variables(Variables known, Map<String, String> defaults) {
    given = known.given;
    settled.putAll(known.settled);
    expected.putAll(defaults);
    expected.putAll(known.expected);
  }

  /** With values that hold here unless a parameter overrides them. A server may have others. */
  public Variables expecting(Map<String, String> defaults) {
    return new Variables(this, defaults);
  }

  /** The variables that the text refers to. */
  public static Set<String> namedIn(String text) {
    Set<String> names = new HashSet<>();
    for (Matcher reference = REFERENCE.matcher(text); reference.find(); ) {
      names.add(nameIn(reference));
    }
    return names;
  }

  /** The text with each reference replaced that the function has a value for. */
  public static String replace(String text, Function<String, Optional<String>> values) {
    Matcher reference = REFERENCE.matcher(text);
    StringBuffer result = new StringBuffer();
    while (reference.find() && result.length() <= MAX_LENGTH) {
      String value = values.apply(nameIn(reference)).orElse(reference.group());
      reference.appendReplacement(result, Matcher.quoteReplacement(value));
    }
    return reference.appendTail(result).toString();
  }

  /** The same, but with no value for these. */
  public Variables unsettling(Collection<String> names) {
    Variables looser = new Variables(this, Collections.emptyMap());
    looser.settled.keySet().removeAll(names);
    looser.expected.keySet().removeAll(names);
    return looser;
  }

  private static String nameIn(Matcher reference) {
    return reference.group(reference.group(1) == null ? 2 : 1);
  }

  /** The text as every run will see it, if that is certain. Use this wherever safety depends. */
  public Optional<String> settled(String text) {
    for (String name : given) {
      if (text.contains("${" + name + "}") || text.contains("%%" + name + "%%")) {
        reliedOn.add(name);
      }
    }
    return text.contains("$[") ? Optional.empty() : resolve(text, settled, 0);
  }

  /** The names of the given variables on whose values an analysis has depended so far. */
  public Set<String> reliedOn() {
    return Collections.unmodifiableSet(reliedOn);
  }

  /** The text as a run with default parameters will see it. Fit for estimates only. */
  public Optional<String> expected(String text) {
    return resolve(text, expected, 0);
  }

  private static Optional<String> resolve(String text, Map<String, String> values, int depth) {
    if (!text.contains("${") && !text.contains("%%")) {
      return Optional.of(text);
    }
    Matcher reference = REFERENCE.matcher(text);
    StringBuffer result = new StringBuffer();
    while (reference.find()) {
      String value = values.get(nameIn(reference));
      Optional<String> resolved =
          value == null || depth == MAX_NESTING || result.length() > MAX_LENGTH
              ? Optional.empty()
              : resolve(value, values, depth + 1);
      if (!resolved.isPresent()) {
        return resolved;
      }
      reference.appendReplacement(result, Matcher.quoteReplacement(resolved.get()));
    }
    return Optional.of(reference.appendTail(result).toString());
  }
}
