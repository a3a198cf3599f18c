package flowopt.accelerator;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import java.util.List;
import java.util.stream.Collectors;

/** The attribute of a transformation that turns the accelerator on. Stock Kettle ignores it. */
public final class AcceleratorMark {
  /** The attribute group of the transformation. */
  public static final String GROUP = "flowopt-accelerator";

  public static final String KEY = "version";

  /** The one format so far. A mark of another turns nothing on. */
  public static final String VERSION = "1";

  private AcceleratorMark() {}

  public static boolean isOn(Flow flow) {
    return groups(flow).stream()
        .flatMap(group -> group.all("attribute").stream())
        .anyMatch(pair -> pair.text("key").equals(KEY) && pair.text("value").equals(VERSION));
  }

  /** The same flow if it has the mark already. */
  public static Flow add(Flow flow) {
    if (isOn(flow)) {
      return flow;
    }
    Element group =
        Element.of(
            "group",
            Element.leaf("name", GROUP),
            Element.of("attribute").with("key", KEY).with("value", VERSION));
    return flow.withXml(remove(flow).xml().update("attributes", all -> all.add(group)));
  }

  /** The same flow if it has no mark. */
  public static Flow remove(Flow flow) {
    Flow bare = flow;
    for (Element group : groups(flow)) {
      bare = bare.withXml(bare.xml().remove(group));
    }
    return bare;
  }

  private static List<Element> groups(Flow flow) {
    return flow.xml().all("attributes/group").stream()
        .filter(group -> group.text("name").equals(GROUP))
        .collect(Collectors.toList());
  }
}
