package flowopt.differential.kettle.stock;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.logging.KettleLoggingEvent;
import org.pentaho.di.core.logging.LogMessage;
import org.pentaho.di.core.logging.LoggingObjectInterface;
import org.pentaho.di.core.logging.LoggingRegistry;
import org.pentaho.di.trans.Trans;

/** The errors and flowopt's own lines of each run. Searching Kettle's buffer costs far more. */
final class Logs {
  private static final String OWN = "flowopt: ";

  private final Map<String, Queue<LogMessage>> byChannel = new ConcurrentHashMap<>();

  Logs() {
    KettleLogStore.getAppender().setMaxNrLines(1);
    KettleLogStore.getAppender().addLoggingEventListener(this::add);
  }

  private void add(KettleLoggingEvent event) {
    if (event.getMessage() instanceof LogMessage message
        && (message.isError() || String.valueOf(message.getMessage()).startsWith(OWN))) {
      LoggingObjectInterface owner =
          LoggingRegistry.getInstance().getLoggingObject(message.getLogChannelId());
      for (; owner != null; owner = owner.getParent()) {
        Queue<LogMessage> messages = byChannel.get(String.valueOf(owner.getLogChannelId()));
        if (messages != null) {
          messages.add(message);
          return;
        }
      }
    }
  }

  void open(Trans trans) {
    byChannel.put(trans.getLogChannelId(), new ConcurrentLinkedQueue<>());
  }

  /** Each new step searches all log channels that are left. */
  void close(Trans trans) {
    byChannel.remove(trans.getLogChannelId());
    LoggingRegistry.getInstance().removeIncludingChildren(trans.getLogChannelId());
    LoggingRegistry.getInstance().removeIncludingChildren(trans.getTransMeta().getLogChannelId());
  }

  String complaint(Trans trans) {
    return byChannel.get(trans.getLogChannelId()).stream()
        .filter(LogMessage::isError)
        .flatMap(message -> (message.getSubject() + " - " + message.getMessage()).lines())
        .filter(line -> !line.isBlank() && !line.contains("\tat "))
        .limit(4)
        .collect(Collectors.joining(" | ", "fails: ", ""));
  }

  List<String> notes(Trans trans) {
    return byChannel.get(trans.getLogChannelId()).stream()
        .filter(message -> !message.isError())
        .map(message -> message.getSubject() + " - " + message.getMessage().substring(OWN.length()))
        .toList();
  }
}
