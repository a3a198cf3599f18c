package flowopt.profile;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.profile.run.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What a step does, apart from its name, its place and its neighbours. */
public final class Settings {
  private static final Set<String> PLACE =
      setOf("name", "description", "gui", "attributes", "distribute");
  private static final Set<String> OUTLETS =
      setOf("send_true_to", "send_false_to", "target_step", "default_target_step");
  private static final Set<String> INLETS =
      setOf("from", "lookup", "main", "step1", "step2", "head_name", "tail_name", "sourcing_step");
  private static final Pattern SECRET = Pattern.compile("pass(word|phrase|wd)|secret|token");

  private Settings() {}

  /** Changes with the settings, and tells nothing about a password. Profiles store it. */
  public static String fingerprint(Step step) {
    String text =
        canonical(step, leaf -> SECRET.matcher(Names.key(leaf.tag())).find() ? "" : leaf.text());
    return Long.toHexString(Hashes.of(text));
  }

  /** Equal for two steps only if they are set up alike, down to parameters and connections. */
  public static String resolved(Step step, Flow flow, Variables variables) {
    Function<Element, String> value = leaf -> withKnownVariables(leaf.text(), variables);
    StringBuilder text = new StringBuilder(canonical(step, value));
    for (Element connection : flow.xml().all("connection")) {
      if (connection.text("name").equalsIgnoreCase(step.xml().text("connection"))) {
        text.append(canonical(connection.children(), value));
      }
    }
    return text.toString();
  }

  /** The step named for each output that the settings choose between, in the settings' order. */
  public static List<String> outlets(Step step) {
    List<String> names = new ArrayList<>();
    collectOutlets(step.xml(), names);
    return names;
  }

  /** The settings, with each step that they name as an input or an output under another name. */
  public static Element withStepsRenamed(Element xml, UnaryOperator<String> renamed) {
    if (xml.children().isEmpty()) {
      String tag = Names.key(xml.tag());
      boolean namesStep = (OUTLETS.contains(tag) || INLETS.contains(tag)) && !xml.text().isEmpty();
      return namesStep ? xml.withText(renamed.apply(xml.text())) : xml;
    }
    List<Element> children = new ArrayList<>(xml.children());
    children.replaceAll(child -> withStepsRenamed(child, renamed));
    return xml.withChildren(children);
  }

  private static void collectOutlets(Element xml, List<String> names) {
    for (Element child : xml.children()) {
      if (OUTLETS.contains(Names.key(child.tag()))) {
        names.add(child.text());
      }
      collectOutlets(child, names);
    }
  }

  /** A value with one unknown variable, such as the file's own folder, keeps just that one. */
  private static String withKnownVariables(String text, Variables variables) {
    StringBuilder result = new StringBuilder();
    for (String part : text.split("(?=\\$\\{)|(?<=})", -1)) {
      result.append(variables.expected(part).orElse(part));
    }
    return result.toString();
  }

  private static String canonical(Step step, Function<Element, String> value) {
    List<Element> own = new ArrayList<>(step.xml().children());
    own.removeIf(
        child ->
            PLACE.contains(Names.key(child.tag()))
                || (INLETS.contains(Names.key(child.tag())) && child.children().isEmpty()));
    return canonical(own, value);
  }

  /** As in Kettle, the order of unlike tags means nothing, and an empty tag is a missing one. */
  private static String canonical(List<Element> siblings, Function<Element, String> value) {
    List<Element> sorted = new ArrayList<>(siblings);
    sorted.removeIf(child -> child.tag().isEmpty() || OUTLETS.contains(Names.key(child.tag())));
    sorted.sort(Comparator.comparing(child -> Names.key(child.tag())));
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < sorted.size(); i++) {
      Element child = sorted.get(i);
      String content =
          child.children().isEmpty() ? value.apply(child) : canonical(child.children(), value);
      // In a list, an empty item holds the place of those after it.
      if (!content.isEmpty() || (i + 1 < sorted.size() && sorted.get(i + 1).is(child.tag()))) {
        text.append(Names.key(child.tag())).append('\1').append(content).append('\2');
      }
    }
    return text.toString();
  }

  private static Set<String> setOf(String... tags) {
    return new HashSet<>(Arrays.asList(tags));
  }
}
