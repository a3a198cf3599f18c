package flowopt.optimizer.auto;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import flowopt.BadInputException;
import flowopt.profile.store.RecordedRun;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the store holds of one transformation. Its fields are stored under their names. */
final class History {
  static final String FORMAT = "flowopt-runs";
  static final int VERSION = 1;

  /** The id under which the unchanged flow is listed among the plans that were tried. */
  static final String ORIGINAL = "original";

  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  String format = FORMAT;
  int version = VERSION;

  /** {@link FlowText#key} of the flow that all the rest is about. */
  String key = "";

  long runs;

  /** The fingerprint of the settings that Kettle was seen to get back from the flow's XML. */
  @Nullable String reloaded;

  /** The last run in the original order. */
  @Nullable RecordedRun original;

  boolean lastRunWasOriginal;

  @Nullable Decision decision;

  Map<String, Tried> tried = new LinkedHashMap<>();

  /** The choice of a plan, or of none, and all that it rests on. */
  static final class Decision {
    @Nullable StoredPlan plan;

    /** The rows and times of the original order, as measured or mapped back. */
    RecordedRun basis = new RecordedRun();

    /** The variables that the choice may depend on, and a hash of their values and the rules. */
    List<String> variables = new ArrayList<>();

    String settled = "";

    /** The steps without inputs, whose rows are the same under every plan. */
    List<String> sources = new ArrayList<>();

    /** What a run looks like while the data stays as it is: a forecast until one was measured. */
    RecordedRun expected = new RecordedRun();

    boolean measured;

    /** The factor by which rows may grow before a sort is near its bound; 0 for any. */
    double headroom;

    /** The original's time over the plan's, for the last runs in a row that the plan has lost. */
    List<Double> lostRounds = new ArrayList<>();

    /** If set, the next run is the original, to be compared with this slow run of the plan. */
    @Nullable RecordedRun doubted;

    String planId() {
      return plan == null ? ORIGINAL : plan.id;
    }
  }

  /** What became of a plan that was left. */
  static final class Tried {
    /** Its measured work per source row; 0 if that is not known for the present data. */
    double nanosPerRow;

    int failures;
    long bannedUntilRun;
  }

  static History of(String key) {
    History history = new History();
    history.key = key;
    return history;
  }

  /**
   * Empty if the bytes are no history, as after a power cut.
   *
   * @throws BadInputException if a later version wrote them, which must keep its file
   */
  static Optional<History> parse(String name, byte[] json) {
    try {
      JsonObject root = GSON.fromJson(new String(json, StandardCharsets.UTF_8), JsonObject.class);
      if (root == null || !GSON.toJsonTree(FORMAT).equals(root.get("format"))) {
        return Optional.empty();
      }
      JsonElement version = root.get("version");
      if (!GSON.toJsonTree(VERSION).equals(version)) {
        throw new BadInputException(
            name
                + ": has version "
                + version
                + ", not "
                + VERSION
                + "; update flowopt or delete it");
      }
      return Optional.of(GSON.fromJson(root, History.class));
    } catch (JsonParseException e) {
      return Optional.empty();
    }
  }

  byte[] toBytes() {
    return (GSON.toJson(this) + "\n").getBytes(StandardCharsets.UTF_8);
  }

  /** The original's last run or, while a plan runs, the figures that it was made from. */
  Optional<RecordedRun> figures() {
    return Optional.ofNullable(decision == null || lastRunWasOriginal ? original : decision.basis);
  }

  Tried tried(String planId) {
    return tried.computeIfAbsent(planId, id -> new Tried());
  }

  boolean isBanned(String planId) {
    Tried past = tried.get(planId);
    return past != null && past.bannedUntilRun > runs;
  }
}
