package flowopt.cli;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.ktr.Names;
import flowopt.ordering.Problem;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bare problem, and names the first thing wrong with it. It streams, because a file may
 * list a million pairs.
 */
final class ProblemFile {
  private static final String TASKS = "tasks";
  private static final String PRECEDENCE = "precedence";
  private static final String NAME = "name";
  private static final String COST = "cost";
  private static final String SELECTIVITY = "selectivity";
  private static final String TASK_FORM = "{\"name\": \"a\", \"cost\": 2, \"selectivity\": 0.5}";
  private static final String PAIR_FORM = "[\"earlier\", \"later\"]";
  private static final String FILE_FORM = "{\"tasks\": [...], \"precedence\": [...]}";
  private static final Pattern PLACE = Pattern.compile("at line \\d+ column \\d+");
  private static final Pattern ZERO = Pattern.compile("-?[0.]+([eE].*)?");

  /** Reads one value. */
  private interface Reading {
    void from(JsonReader in) throws IOException;
  }

  private final Path file;
  private final NamedTasks tasks;

  private ProblemFile(Path file) {
    this.file = file;
    this.tasks = new NamedTasks(file);
  }

  static NamedTasks read(Path file) {
    return new ProblemFile(file).read();
  }

  private NamedTasks read() {
    try {
      String text =
          StandardCharsets.UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(UserFiles.read(file)))
              .toString();
      // Two passes, since the pairs may come before the tasks that they name.
      Set<String> keys = readMember(text, TASKS, this::tasks);
      if (!keys.remove(TASKS)) {
        throw bad("has no \"tasks\"; write " + FILE_FORM);
      }
      if (keys.contains(PRECEDENCE)) {
        readMember(text, PRECEDENCE, this::pairs);
      } else if (!keys.isEmpty()) {
        // A misspelt key would silently free every task.
        throw bad(
            "has "
                + Names.quote(keys.iterator().next())
                + " but no \"precedence\"; rename it, or add \"precedence\": []");
      }
      return tasks;
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + ": is not UTF-8; save it in that encoding", e);
    } catch (IOException e) {
      Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
      String where = place.find() ? " " + place.group() : "";
      throw new BadInputException(
          file + ": is not well-formed JSON" + where + "; write " + FILE_FORM, e);
    }
  }

  /** Reads one member of the outer object, and returns the keys of all. */
  private Set<String> readMember(String text, String wanted, Reading reading) throws IOException {
    // The reader skips a byte order mark.
    JsonReader in = new JsonReader(new StringReader(text));
    in.setStrictness(Strictness.STRICT);
    expect(in, JsonToken.BEGIN_OBJECT, "is not a JSON object; write " + FILE_FORM);
    Set<String> keys = new LinkedHashSet<>();
    in.beginObject();
    while (in.hasNext()) {
      if (nextKey(in, keys, "").equals(wanted)) {
        expect(in, JsonToken.BEGIN_ARRAY, "\"" + wanted + "\" is not a list; write " + FILE_FORM);
        in.beginArray();
        reading.from(in);
        in.endArray();
      } else {
        in.skipValue();
      }
    }
    in.endObject();
    expect(in, JsonToken.END_DOCUMENT, "has text after its end; remove it");
    return keys;
  }

  private void tasks(JsonReader in) throws IOException {
    for (int number = 1; in.hasNext(); number++) {
      if (number > Problem.MAX_TASKS) {
        throw bad("has more than the limit of " + Problem.MAX_TASKS + " tasks; split the problem");
      }
      task(in, "task " + number);
    }
  }

  private void task(JsonReader in, String place) throws IOException {
    expect(in, JsonToken.BEGIN_OBJECT, place + " is not an object; write " + TASK_FORM);
    Set<String> keys = new LinkedHashSet<>();
    Map<String, String> numbers = new HashMap<>();
    String name = "";
    in.beginObject();
    while (in.hasNext()) {
      String key = nextKey(in, keys, place + " ");
      if (in.peek() == JsonToken.NUMBER) {
        numbers.put(key, in.nextString());
      } else if (key.equals(NAME) && in.peek() == JsonToken.STRING) {
        name = in.nextString();
      } else {
        in.skipValue();
      }
    }
    in.endObject();
    if (name.isEmpty()) {
      throw bad(place + " has no name in quotes; write " + TASK_FORM);
    }
    tasks.add(
        name,
        amount(name, COST, keys.contains(COST), numbers.get(COST)),
        amount(name, SELECTIVITY, keys.contains(SELECTIVITY), numbers.get(SELECTIVITY)));
  }

  private double amount(String task, String key, boolean present, @Nullable String number) {
    String subject = "task " + Names.quote(task) + " has ";
    if (number == null) {
      throw bad(
          subject
              + (present ? "a " + key + " that is not a number" : "no " + key)
              + "; write \""
              + key
              + "\": 0.5 or the like, without quotes around the number");
    }
    double value = Double.parseDouble(number);
    if (value < 0) {
      throw bad(subject + "the negative " + key + " " + number + "; give 0 or more");
    }
    if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(number).matches())) {
      throw bad(subject + "the " + key + " " + number + "; give 0, or 1e-308 to 1e308");
    }
    return value;
  }

  private void pairs(JsonReader in) throws IOException {
    for (int number = 1; in.hasNext(); number++) {
      requirePair(in.peek() == JsonToken.BEGIN_ARRAY, number);
      in.beginArray();
      requirePair(in.peek() == JsonToken.STRING, number);
      String earlier = in.nextString();
      requirePair(in.peek() == JsonToken.STRING, number);
      String later = in.nextString();
      requirePair(!in.hasNext(), number);
      in.endArray();
      tasks.before(earlier, later);
    }
  }

  private void requirePair(boolean wellFormed, int number) {
    if (!wellFormed) {
      throw bad("precedence entry " + number + " is not two names; write " + PAIR_FORM);
    }
  }

  private String nextKey(JsonReader in, Set<String> seen, String place) throws IOException {
    String key = in.nextName();
    if (!seen.add(key)) {
      throw bad(place + "has " + Names.quote(key) + " twice; keep one");
    }
    return key;
  }

  private void expect(JsonReader in, JsonToken token, String complaint) throws IOException {
    if (in.peek() != token) {
      throw bad(complaint);
    }
  }

  private BadInputException bad(String complaint) {
    return new BadInputException(file + ": " + complaint);
  }
}
