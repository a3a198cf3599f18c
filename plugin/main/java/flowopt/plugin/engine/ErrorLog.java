package flowopt.plugin.engine;

import flowopt.profile.run.Failure;
import flowopt.profile.run.Failure.Kind;
import flowopt.profile.run.Scratch;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.pentaho.di.core.logging.KettleLoggingEvent;
import org.pentaho.di.core.logging.KettleLoggingEventListener;
import org.pentaho.di.core.logging.LogMessage;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Turns Kettle's error lines into a step and a kind of failure, and keeps none of their text. */
final class ErrorLog implements KettleLoggingEventListener {
  private static final String NO_SPACE = "No space left on device";

  /** A write that fails leaves less than a block. */
  private static final long FULL_BYTES = 64 << 10;

  /** What a logged stack trace may hold, the most telling first. */
  private static final Map<String, Kind> CLUES = new LinkedHashMap<>();

  static {
    CLUES.put("OutOfMemoryError", Kind.MEMORY);
    CLUES.put("KettleDatabaseException", Kind.DATABASE);
    CLUES.put(NO_SPACE, Kind.SPACE);
    CLUES.put("FileNotFoundException", Kind.FILE);
    CLUES.put("FileSystemException", Kind.FILE);
    CLUES.put("KettleFileException", Kind.FILE);
    CLUES.put("org.mozilla.javascript", Kind.SCRIPT);
    CLUES.put("org.codehaus.janino", Kind.SCRIPT);
    CLUES.put("KettleConversionException", Kind.VALUE);
    CLUES.put("KettleValueException", Kind.VALUE);
    CLUES.put("ArithmeticException", Kind.VALUE);
    CLUES.put("NumberFormatException", Kind.VALUE);
  }

  /** The clues of each log channel, in the order of the channels' first errors. */
  private final Map<String, Set<String>> cluesByChannel = new LinkedHashMap<>();

  @Override
  public synchronized void eventAdded(KettleLoggingEvent event) {
    if (event.getLevel().isError() && event.getMessage() instanceof LogMessage) {
      LogMessage line = (LogMessage) event.getMessage();
      Set<String> clues =
          cluesByChannel.computeIfAbsent(line.getLogChannelId(), channel -> new TreeSet<>());
      String text = String.valueOf(line.getMessage());
      CLUES.keySet().stream().filter(text::contains).forEach(clues::add);
      // The system words that in the user's language, and a sort deletes its files as it ends.
      if (new File(System.getProperty(Scratch.VARIABLE)).getUsableSpace() < FULL_BYTES) {
        clues.add(NO_SPACE);
      }
    }
  }

  synchronized void clear() {
    cluesByChannel.clear();
  }

  /** Blames the failed step that complained first: stopping the others can fail them too. */
  synchronized Failure explain(Trans run, Kind otherwise) {
    Map<String, String> failedByChannel = new LinkedHashMap<>();
    if (run.getSteps() != null) {
      for (StepMetaDataCombi copy : run.getSteps()) {
        if (copy.step.getErrors() > 0) {
          failedByChannel.put(copy.step.getLogChannel().getLogChannelId(), copy.stepname);
        }
      }
    }
    for (Map.Entry<String, Set<String>> channel : cluesByChannel.entrySet()) {
      String step = failedByChannel.get(channel.getKey());
      if (step != null) {
        Kind kind =
            CLUES.entrySet().stream()
                .filter(clue -> channel.getValue().contains(clue.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(otherwise);
        return new Failure(kind, step);
      }
    }
    return new Failure(otherwise, failedByChannel.values().stream().findFirst().orElse(null));
  }
}
