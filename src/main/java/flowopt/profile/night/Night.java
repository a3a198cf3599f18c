package flowopt.profile.night;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import flowopt.BadInputException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Optional;

/** One run of a job, from its start to its end. Its fields are stored under their names. */
public final class Night {
  static final String FORMAT = "flowopt-night";
  static final int VERSION = 1;

  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

  String format = FORMAT;
  int version = VERSION;

  /** By the clock on the server's wall, as 2027-01-04T02:00:00. */
  String started = "";

  /** The job's file or its place in a repository; empty for a run from a log. */
  public String place = "";

  /** The job itself, with its name. */
  public Part job = new Part();

  /** Set for a log that ends before the job does. */
  public transient boolean unfinished;

  public static Night of(String jobName, LocalDateTime start) {
    Night night = new Night();
    night.job.name = jobName;
    night.job.calls = 1;
    night.started = start.withNano(0).toString();
    return night;
  }

  public LocalDateTime started() {
    return LocalDateTime.parse(started);
  }

  /**
   * Empty if the bytes are no night, as after a power cut.
   *
   * @throws BadInputException if a later version wrote them
   */
  static Optional<Night> parse(String name, byte[] json) {
    try {
      JsonObject root = GSON.fromJson(new String(json, StandardCharsets.UTF_8), JsonObject.class);
      if (root == null || !GSON.toJsonTree(FORMAT).equals(root.get("format"))) {
        return Optional.empty();
      }
      if (!GSON.toJsonTree(VERSION).equals(root.get("version"))) {
        throw new BadInputException(name + ": is of a later version; update flowopt or delete it");
      }
      Night night = GSON.fromJson(root, Night.class);
      LocalDateTime.parse(String.valueOf(night.started));
      return Optional.of(night).filter(read -> read.job != null && read.job.isWhole());
    } catch (JsonParseException | DateTimeException e) {
      return Optional.empty();
    }
  }

  public byte[] toBytes() {
    return (GSON.toJson(this) + "\n").getBytes(StandardCharsets.UTF_8);
  }
}
