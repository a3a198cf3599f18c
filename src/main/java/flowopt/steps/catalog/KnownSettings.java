package flowopt.steps.catalog;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The tags that each type's declaration accounts for. A newer Kettle may write others. */
final class KnownSettings {
  /** What any step has, and {@link Step} accounts for. */
  private static final Set<String> COMMON =
      words(
          "name type description distribute custom_distribution copies partitioning"
              + " target_step_partitioning attributes cluster_schema remotesteps gui");

  private static final Properties LISTS = load();
  private static final Map<String, Set<String>> BY_TYPE = new ConcurrentHashMap<>();

  private KnownSettings() {}

  /** The tag of the first value that is not accounted for. */
  static Optional<String> firstUnknown(String typeKey, Element step) {
    Set<String> known =
        BY_TYPE.computeIfAbsent(typeKey, type -> words(LISTS.getProperty(type, "")));
    Deque<Element> open = new ArrayDeque<>(step.children());
    open.removeIf(setting -> COMMON.contains(Names.key(setting.tag())));
    while (!open.isEmpty()) {
      Element setting = open.remove();
      open.addAll(setting.children());
      if (setting.children().isEmpty()
          && !isKnown(known, Names.key(setting.tag()))
          && !setting.text().trim().isEmpty()) {
        return Optional.of(setting.tag());
      }
    }
    return Optional.empty();
  }

  private static boolean isKnown(Set<String> known, String tag) {
    return known.contains(tag) || known.contains(tag.replaceFirst("\\d+$", ""));
  }

  private static Set<String> words(String list) {
    return new HashSet<>(Arrays.asList(list.split(" +", -1)));
  }

  private static Properties load() {
    Properties lists = new Properties();
    try (InputStream in = KnownSettings.class.getResourceAsStream("settings.properties")) {
      lists.load(Objects.requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lists;
  }
}
