package flowopt.optimizer.auto;

import flowopt.profile.run.Hashes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A rewritten flow as the store holds it. Its fields are stored under their names. */
final class StoredPlan {
  /** The hash of the rewritten text. */
  String id = "";

  List<String> patch = new ArrayList<>();

  /** What moved and why, for the log. */
  List<String> moves = new ArrayList<>();

  /** The original's predicted work over this plan's. */
  double gain;

  /** For each step that drops rows, the labels that its tests have in the original. */
  Map<String, List<String>> tests = new LinkedHashMap<>();

  /** The buffer of each sort that a move crossed on the ground that its input fits. */
  Map<String, Long> sortBuffers = new LinkedHashMap<>();

  static String idOf(String body) {
    return Long.toHexString(Hashes.of(body));
  }

  FlowText applyTo(FlowText original) {
    String body = Patch.apply(original.body(), patch);
    if (!idOf(body).equals(id)) {
      throw new IllegalStateException("the stored plan does not match its checksum");
    }
    return original.withBody(body);
  }
}
