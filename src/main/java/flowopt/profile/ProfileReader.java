package flowopt.profile;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import flowopt.BadInputException;
import flowopt.ktr.Names;
import flowopt.profile.run.SeenColumn;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a profile, and names the first thing in it that is missing or out of range. */
final class ProfileReader {
  private static final String MEND = "record it again with 'flowopt profile'";

  /** Past any real count or time, and small enough that products of them stay finite. */
  private static final double MAX_NUMBER = 1e30;

  private final String file;
  private String place = "";

  private ProfileReader(String file) {
    this.file = file;
  }

  static Profile read(String file, byte[] json) {
    JsonElement root;
    // The reader skips a byte order mark.
    try (JsonReader in =
        new JsonReader(new StringReader(new String(json, StandardCharsets.UTF_8)))) {
      in.setStrictness(Strictness.STRICT);
      root = JsonParser.parseReader(in);
      if (in.peek() != JsonToken.END_DOCUMENT) {
        throw new JsonParseException("text after the end");
      }
    } catch (JsonParseException | IOException e) {
      throw new BadInputException(file + ": is not well-formed JSON in UTF-8; " + MEND, e);
    }
    return new ProfileReader(file).profile(root);
  }

  private Profile profile(JsonElement json) {
    JsonObject root = json.isJsonObject() ? json.getAsJsonObject() : new JsonObject();
    if (!root.has("format") || !text(root.get("format"), "format").equals(ProfileWriter.FORMAT)) {
      throw new BadInputException(file + ": is not a flowopt profile; " + MEND);
    }
    // Version 1 lacks only what is optional.
    if (number(root, "version") != ProfileWriter.VERSION && number(root, "version") != 1) {
      throw new BadInputException(
          file
              + ": is a profile of version "
              + root.get("version")
              + " and this flowopt reads up to version "
              + ProfileWriter.VERSION
              + "; "
              + MEND);
    }
    List<Profile.Entry> steps = list(root, "steps", step -> entry(object(step, "steps")));
    place = "";
    Profile profile =
        new Profile(
            root.has("sample")
                ? OptionalLong.of((long) number(root, "sample"))
                : OptionalLong.empty(),
            steps,
            optionalList(root, "jointCounts", table -> table(object(table, "jointCounts"))));
    for (String remark : optionalList(root, "remarks", each -> text(each, "remarks"))) {
      profile = profile.withRemark(remark);
    }
    return profile;
  }

  private Profile.Entry entry(JsonObject step) {
    place = "";
    String name = text(step.get("name"), "name");
    place = " of step " + Names.quote(name);
    StepProfile measured =
        step.has("rows") || step.has("times")
            ? new StepProfile(
                rows(object(step.get("rows"), "rows")),
                times(object(step.get("times"), "times")),
                optionalList(step, "columns", column -> column(object(column, "columns"))),
                step.has("database") ? database(object(step.get("database"), "database")) : null)
            : null;
    return new Profile.Entry(
        name,
        text(step.get("type"), "type"),
        text(step.get("fingerprint"), "fingerprint"),
        measured);
  }

  private StepRows rows(JsonObject rows) {
    JsonObject hops = object(rows.get("out"), "out");
    Map<String, Double> out = new LinkedHashMap<>();
    hops.keySet().forEach(step -> out.put(step, number(hops, step)));
    return new StepRows(
        number(rows, "in"),
        number(rows, "written"),
        out,
        optionalList(rows, "outlets", outlet -> text(outlet, "outlets")),
        constant(Basis.class, rows.get("basis"), "basis"));
  }

  private StepTimes times(JsonObject times) {
    return new StepTimes(
        (long) number(times, "sampleRows"),
        number(times, "cpuNanosPerRow"),
        number(times, "wallNanosPerRow"),
        number(times, "fixedNanos"),
        number(times, "noise"));
  }

  private DatabaseUse database(JsonObject use) {
    use.keySet().stream().filter(key -> !key.equals("scan")).forEach(key -> number(use, key));
    if (use.has("scan")) {
      JsonObject scan = object(use.get("scan"), "scan");
      Stream.of("table", "unusedIndex", "neededType").forEach(key -> text(scan.get(key), key));
      list(scan, "key", column -> text(column, "key")).forEach(Objects::requireNonNull);
      number(scan, "tableRows");
    }
    return new Gson().fromJson(use, DatabaseUse.class);
  }

  private SeenColumn column(JsonObject column) {
    Set<SeenColumn.Flag> flags = EnumSet.noneOf(SeenColumn.Flag.class);
    flags.addAll(
        optionalList(column, "flags", flag -> constant(SeenColumn.Flag.class, flag, "flags")));
    return new SeenColumn(
        text(column.get("name"), "name"), text(column.get("type"), "type"), flags);
  }

  private JointCounts table(JsonObject table) {
    List<String> tests = list(table, "tests", test -> text(test, "tests"));
    JsonObject masks = object(table.get("rowsByPassMask"), "rowsByPassMask");
    Map<Long, Long> rows = new LinkedHashMap<>();
    for (String key : masks.keySet()) {
      try {
        long mask = Long.parseLong(key);
        require(Long.SIZE - Long.numberOfLeadingZeros(mask) <= tests.size(), "rowsByPassMask");
        rows.put(mask, (long) number(masks, key));
      } catch (NumberFormatException e) {
        throw bad("rowsByPassMask");
      }
    }
    return new JointCounts(tests, rows);
  }

  private <T> List<T> optionalList(JsonObject parent, String key, Function<JsonElement, T> item) {
    return parent.has(key) ? list(parent, key, item) : new ArrayList<>();
  }

  private <T> List<T> list(JsonObject parent, String key, Function<JsonElement, T> item) {
    require(parent.has(key) && parent.get(key).isJsonArray(), key);
    List<T> items = new ArrayList<>();
    parent.getAsJsonArray(key).forEach(json -> items.add(item.apply(json)));
    return items;
  }

  private JsonObject object(@Nullable JsonElement json, String key) {
    if (json == null || !json.isJsonObject()) {
      throw bad(key);
    }
    return json.getAsJsonObject();
  }

  private String text(@Nullable JsonElement json, String key) {
    if (json == null || !json.isJsonPrimitive() || !json.getAsJsonPrimitive().isString()) {
      throw bad(key);
    }
    return json.getAsString();
  }

  private double number(JsonObject parent, String key) {
    JsonElement json = parent.get(key);
    if (json == null || !json.isJsonPrimitive() || !json.getAsJsonPrimitive().isNumber()) {
      throw bad(key);
    }
    require(json.getAsDouble() >= 0 && json.getAsDouble() <= MAX_NUMBER, key);
    return json.getAsDouble();
  }

  private <E extends Enum<E>> E constant(Class<E> type, @Nullable JsonElement json, String key) {
    String label = text(json, key);
    return EnumSet.allOf(type).stream()
        .filter(constant -> ProfileWriter.label(constant).equals(label))
        .findFirst()
        .orElseThrow(() -> bad(key));
  }

  private void require(boolean condition, String key) {
    if (!condition) {
      throw bad(key);
    }
  }

  private BadInputException bad(String key) {
    return new BadInputException(
        file + ": \"" + key + "\"" + place + " is missing or invalid; " + MEND);
  }
}
