package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Regexes;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Replace in string. Each entry sees what the entries above it changed in place. */
final class ReplaceString implements StepType {
  private static final Pattern ON = Pattern.compile("(?i)y|yes|true");
  private static final Pattern GROUP_OR_ESCAPE = Pattern.compile("[$\\\\]");

  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Set<String> changed = new HashSet<>();
    Set<String> added = new HashSet<>();
    step.optionalParts(
        step.xml().all("fields/field"),
        entry -> {
          Column column = TextEdit.read(step, entry);
          if (added.contains(column.key())) {
            step.canThrow("it looks for " + column + " in its input");
          }
          search(step, entry);
          replacement(step, entry, changed);
          TextEdit.write(step, entry);
          if (TextEdit.isInPlace(entry)) {
            changed.add(column.key());
          } else {
            added.add(Names.key(entry.text("out_stream_name")));
          }
        });
  }

  private static void search(Declaration step, Element entry) {
    Optional<String> text = step.variables().settled(entry.text("replace_string"));
    boolean regex = ON.matcher(entry.text("use_regex")).matches();
    if (Regexes.mayMatchWithinCharacter(text, regex)) {
      step.fields().cutText();
    }
    if (regex) {
      Texts.match(step, text);
    } else if (ON.matcher(entry.text("whole_word")).matches()) {
      Texts.match(step, text.map(word -> "\\Q" + word + "\\E"));
    }
  }

  private static void replacement(Declaration step, Element entry, Set<String> changed) {
    Element field = entry.at("replace_field_by_string");
    if (!field.text().isEmpty()) {
      Column column = step.fields().read(field.text());
      step.canThrow("a $ or \\ in " + column + " makes it fail");
      if (changed.contains(column.key())) {
        // It gets the old or the new value, by whether the row's array had room to spare.
        step.notUnderstood("it replaces text by " + column + ", which it also changes");
      }
    } else if (!entry.flag("set_empty_string")) {
      Optional<String> text = step.variables().settled(entry.text("replace_by_string"));
      if (!text.isPresent() || GROUP_OR_ESCAPE.matcher(text.get()).find()) {
        step.canThrow("a $ or \\ in its replacement can make it fail");
      }
    }
  }
}
