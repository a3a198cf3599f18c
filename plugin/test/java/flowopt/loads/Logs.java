package flowopt.loads;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.logging.LogMessage;
import org.pentaho.di.core.logging.LoggingRegistry;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.BaseStep;

/** What a finished run has logged. */
final class Logs {
  private static final Map<String, Queue<LogMessage>> UNCLAIMED = new ConcurrentHashMap<>();
  private static final AtomicBoolean LISTENING = new AtomicBoolean();

  private final Map<String, List<String>> errors = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  static void listen() {
    if (!LISTENING.getAndSet(true)) {
      KettleLogStore.getAppender()
          .addLoggingEventListener(
              event -> {
                if (event.getMessage() instanceof LogMessage message) {
                  UNCLAIMED
                      .computeIfAbsent(
                          message.getLogChannelId(), channel -> new ConcurrentLinkedQueue<>())
                      .add(message);
                }
              });
    }
  }

  Logs(Trans trans) {
    LoggingRegistry registry = LoggingRegistry.getInstance();
    trans
        .getSteps()
        .forEach(copy -> claim(copy.step.getLogChannel().getLogChannelId(), copy.stepname));
    claim(trans.getLogChannelId(), "run");
    // Each new step searches all log channels that were ever made.
    registry.removeIncludingChildren(trans.getLogChannelId());
    registry.removeIncludingChildren(trans.getTransMeta().getLogChannelId());
  }

  private void claim(String owner, String name) {
    List<String> own = errors.computeIfAbsent(owner, channel -> new ArrayList<>());
    for (String channel : LoggingRegistry.getInstance().getLogChannelChildren(owner)) {
      Queue<LogMessage> messages = UNCLAIMED.remove(channel);
      for (LogMessage message : messages == null ? List.<LogMessage>of() : messages) {
        String text = String.valueOf(message.getMessage());
        if (message.isError()) {
          own.add(plain(text));
        } else if (text.startsWith("flowopt")) {
          notes.add(name + " " + text);
        }
      }
    }
  }

  List<String> errors(BaseStep step) {
    return errors.get(step.getLogChannel().getLogChannelId());
  }

  List<String> notes() {
    return notes;
  }

  /** A message without what differs between two stock runs, and without frames of the stack. */
  static String plain(String message) {
    return Outcome.withoutClock(
        message
            .lines()
            .filter(line -> !line.isBlank() && !line.matches("\\s+(at |\\.\\.\\. \\d+ more).*"))
            .collect(joining(" / "))
            .replaceAll(
                "\\(conn=\\d+\\) |@[0-9a-f]{5,8}\\b|\\brun \\d+ - |SYS_\\w+_\\d+|SQL\\d{12,}", ""));
  }
}
