package flowopt.bench.kettle.speed;

import java.nio.file.Path;
import java.util.List;

/** One form of a sample that the speed benchmark times. */
public sealed interface Variant {
  String name();

  /** A file in the checkout that must write what the sample writes. */
  record Written(String name, Path file) implements Variant {}

  /** What {@code flowopt optimize} makes of the sample with these options. */
  record Planned(String name, List<String> options) implements Variant {}

  /** A plan under FLOWOPT_MODE=auto, which has seen one run of it. Only this needs the plugin. */
  record Hooked(String name, Planned plan) implements Variant {}

  /** A file that only reads the input, with the settings of the sample. */
  record Floor(String name, Path file) implements Variant {}
}
