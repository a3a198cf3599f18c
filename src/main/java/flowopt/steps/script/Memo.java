package flowopt.steps.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A script inside code that runs it once for each set of inputs, and remembers its outputs. */
public final class Memo {
  /** Starts the name of each variable that the wrapping adds. */
  public static final String PREFIX = "memo_";

  /** With the bound on a key's length, about 20 MB at most besides the outputs. */
  private static final int MAX_ENTRIES = 10_000;

  private static final int MAX_KEY_CHARS = 1_000;
  private static final Pattern WRAPPED =
      Pattern.compile(
          "(?s)// memo_of\\(([\\w,]+)\\)\n.*?\\} else \\{\n\n(.*)\n\n\\}\nif \\(!memo_hit[^\n]*");

  /** In a block these are no longer known from the script's start, or cannot be declared. */
  private static final Pattern NEEDS_TOP_LEVEL = Pattern.compile("\\b(function|const|let)\\b");

  public final String body;

  /** The fields on which the outputs depend. Each must be a String. */
  public final List<String> inputs;

  public Memo(String body, List<String> inputs) {
    this.body = body;
    this.inputs = inputs;
  }

  /** The parts of code that is exactly what {@link #code} writes for these outputs. */
  public static Optional<Memo> in(String code, List<String> outputs) {
    String text = code.replace("\r\n", "\n").trim();
    Matcher parts = WRAPPED.matcher(text);
    return Optional.of(parts)
        .filter(Matcher::matches)
        .map(found -> new Memo(found.group(2), Arrays.asList(found.group(1).split(",", -1))))
        .filter(memo -> memo.canWrap(outputs) && memo.code(outputs).equals(text));
  }

  /** Whether the body means the same inside the wrapping. */
  public boolean canWrap(List<String> outputs) {
    List<String> names = new ArrayList<>(inputs);
    names.addAll(outputs);
    return !inputs.isEmpty()
        && !outputs.isEmpty()
        && !body.contains(PREFIX)
        && !NEEDS_TOP_LEVEL.matcher(body).find()
        && names.stream().allMatch(name -> name.matches("[A-Za-z_]\\w*") && body.contains(name));
  }

  /**
   * Lengths keep one key's parts apart; the last needs none, and writing a number is dear. No key
   * is an index or a name.
   */
  public String code(List<String> outputs) {
    List<String> parts = new ArrayList<>();
    for (String name : inputs) {
      String length = parts.size() < inputs.size() - 1 ? name + ".length + " : "";
      parts.add("(" + name + " == null ? '-' : " + length + "':' + " + name + ")");
    }
    StringBuilder recall = new StringBuilder();
    for (int i = 0; i < outputs.size(); i++) {
      recall.append("  ").append(outputs.get(i)).append(" = memo_hit[").append(i).append("];\n");
    }
    return String.join(
        "\n",
        "// memo_of(" + String.join(",", inputs) + ")",
        "var memo_all;",
        "var memo_k = " + String.join(" + ", parts) + ";",
        "var memo_hit = (memo_all || (memo_all = {n: 0}))[memo_k];",
        "if (memo_hit) {",
        recall + "} else {\n",
        body,
        "\n}",
        "if (!memo_hit && memo_k.length < "
            + MAX_KEY_CHARS
            + " && memo_all.n++ < "
            + MAX_ENTRIES
            + ")"
            + " memo_all[memo_k] = ["
            + String.join(", ", outputs)
            + "];");
  }
}
