package flowopt.optimizer.auto;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.profile.run.Hashes;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * The XML that Kettle writes for the transformation in its memory, which may differ from any file.
 * It is handled as text, so that a run with a stored plan loads neither parser nor planner.
 */
public final class FlowText {
  /** Kettle fills these in when a file lacks them, and they change nothing about a run. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile("<((created|modified)_(date|user)|key_for_session_key)(/>|>[^<]*</\\1>)");

  private final String name;
  private final String head;
  private final String body;
  private final String exact;

  /** The name stands for the transformation in messages. */
  public FlowText(String name, String xml) {
    this(name, xml, "");
  }

  /** Kettle's formatting can lose blanks in values, so the steps' own text counts for the key. */
  public FlowText(String name, String xml, String exact) {
    this.exact = exact;
    int order = xml.indexOf("<order");
    if (order < 0 || !xml.substring(0, order).contains("</info>")) {
      throw new BadInputException(name + ": is not a transformation as Kettle writes one");
    }
    this.name = name;
    head = xml.substring(0, order);
    body = xml.substring(order);
  }

  /** Changes with any setting that a plan can depend on, but not with notes or connections. */
  public String key() {
    String info = BOOKKEEPING.matcher(head.substring(0, head.indexOf("</info>"))).replaceAll("");
    return Long.toHexString(Hashes.chain(Hashes.of(info + exact), Hashes.of(body)));
  }

  /** The hops and the steps, which are all that a plan changes. */
  String body() {
    return body;
  }

  FlowText withBody(String other) {
    return new FlowText(name, head + other);
  }

  FlowText rewrittenAs(Flow flow) {
    return withBody(new FlowText(name, new String(flow.toBytes(), StandardCharsets.UTF_8)).body);
  }

  public String xml() {
    return head + body;
  }

  public Flow parse() {
    return Flow.parse(name, xml().getBytes(StandardCharsets.UTF_8));
  }
}
