package flowopt.profile;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import flowopt.profile.run.SeenColumn;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Locale;

/** Writes a profile as the JSON that {@link ProfileReader} reads. */
final class ProfileWriter {
  static final String FORMAT = "flowopt-profile";
  static final int VERSION = 2;

  /** More digits than any timing or estimate has, and few enough to read. */
  private static final MathContext DIGITS = new MathContext(5);

  private ProfileWriter() {}

  static byte[] write(Profile profile) {
    JsonObject root = new JsonObject();
    root.addProperty("format", FORMAT);
    root.addProperty("version", VERSION);
    profile.sample().ifPresent(rows -> root.addProperty("sample", rows));
    JsonArray steps = new JsonArray();
    profile.entries().forEach(entry -> steps.add(step(entry)));
    root.add("steps", steps);
    JsonArray tables = new JsonArray();
    profile.jointCounts().forEach(table -> tables.add(table(table)));
    root.add("jointCounts", tables);
    if (!profile.remarks().isEmpty()) {
      root.add("remarks", strings(profile.remarks()));
    }
    String json = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(root);
    return (json + "\n").getBytes(StandardCharsets.UTF_8);
  }

  /** How an enum's constant is spelt in the file. */
  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static JsonObject step(Profile.Entry entry) {
    JsonObject step = new JsonObject();
    step.addProperty("name", entry.name);
    step.addProperty("type", entry.type);
    step.addProperty("fingerprint", entry.fingerprint);
    if (entry.measured != null) {
      step.add("rows", rows(entry.measured.rows()));
      step.add("times", times(entry.measured.times()));
      entry.measured.database().ifPresent(use -> step.add("database", database(use)));
      JsonArray columns = new JsonArray();
      entry.measured.columns().forEach(column -> columns.add(column(column)));
      step.add("columns", columns);
    }
    return step;
  }

  private static JsonObject rows(StepRows rows) {
    JsonObject json = new JsonObject();
    json.addProperty("basis", label(rows.basis()));
    json.addProperty("in", number(rows.in()));
    json.addProperty("written", number(rows.written()));
    JsonObject out = new JsonObject();
    rows.out().forEach((step, count) -> out.addProperty(step, number(count)));
    json.add("out", out);
    if (!rows.outlets().isEmpty()) {
      json.add("outlets", strings(rows.outlets()));
    }
    return json;
  }

  private static JsonObject times(StepTimes times) {
    JsonObject json = new JsonObject();
    json.addProperty("sampleRows", times.sampleRows());
    json.addProperty("cpuNanosPerRow", number(times.cpuNanosPerRow()));
    json.addProperty("wallNanosPerRow", number(times.wallNanosPerRow()));
    json.addProperty("fixedNanos", number(times.fixedNanos()));
    json.addProperty("noise", number(times.noise()));
    return json;
  }

  private static JsonObject database(DatabaseUse use) {
    JsonObject json = new Gson().toJsonTree(use).getAsJsonObject();
    json.entrySet().stream()
        .filter(pair -> pair.getValue().isJsonPrimitive())
        .forEach(pair -> pair.setValue(new JsonPrimitive(number(pair.getValue().getAsDouble()))));
    return json;
  }

  private static JsonObject column(SeenColumn column) {
    JsonObject json = new JsonObject();
    json.addProperty("name", column.name());
    json.addProperty("type", column.type());
    if (!column.flags().isEmpty()) {
      JsonArray flags = new JsonArray();
      column.flags().forEach(flag -> flags.add(label(flag)));
      json.add("flags", flags);
    }
    return json;
  }

  private static JsonObject table(JointCounts table) {
    JsonObject json = new JsonObject();
    json.add("tests", strings(table.tests()));
    JsonObject rows = new JsonObject();
    table.rowsByPassMask().forEach((mask, count) -> rows.addProperty(mask.toString(), count));
    json.add("rowsByPassMask", rows);
    return json;
  }

  private static JsonArray strings(Collection<String> texts) {
    JsonArray json = new JsonArray();
    texts.forEach(json::add);
    return json;
  }

  /** Whole numbers keep every digit, since a count may be exact. */
  private static Number number(double value) {
    if (value == Math.rint(value) || value >= 10_000) {
      return Math.round(value);
    }
    return BigDecimal.valueOf(value).round(DIGITS);
  }
}
