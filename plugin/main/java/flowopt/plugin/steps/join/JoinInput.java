package flowopt.plugin.steps.join;

import flowopt.adaptive.join.Extent;
import flowopt.plugin.steps.AdaptiveMeta;
import flowopt.plugin.steps.Findings;
import flowopt.plugin.steps.StepLink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.injection.Injection;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.step.errorhandling.StreamIcon;
import org.pentaho.di.trans.step.errorhandling.StreamInterface.StreamType;
import org.w3c.dom.Node;

/** The settings for one stream of the join. An unset text is empty. */
public class JoinInput {
  static final String GROUP = "STREAMS";

  private StepLink source = new StepLink(StreamType.INFO, StreamIcon.INFO);
  private List<String> keys = Collections.emptyList();
  private String timeField = "";
  private String windowSize = "";
  private String windowUnit = WindowUnit.ROWS.id();

  StepLink source() {
    return source;
  }

  List<String> keys() {
    return keys;
  }

  public String getStepName() {
    return source.name();
  }

  @Injection(name = "STEP", group = GROUP)
  public void setStepName(@Nullable String name) {
    source.setName(name);
  }

  public String getKeyFields() {
    return String.join(", ", keys);
  }

  /** Names with commas between them. */
  @Injection(name = "KEY_FIELDS", group = GROUP)
  public void setKeyFields(@Nullable String names) {
    keys = new ArrayList<>();
    for (String name : Const.NVL(names, "").split(",", -1)) {
      if (!name.trim().isEmpty()) {
        keys.add(name.trim());
      }
    }
  }

  public String getTimeField() {
    return timeField;
  }

  @Injection(name = "TIME_FIELD", group = GROUP)
  public void setTimeField(@Nullable String name) {
    timeField = Const.NVL(name, "");
  }

  public String getWindowSize() {
    return windowSize;
  }

  /** A whole number or a variable. */
  @Injection(name = "WINDOW_SIZE", group = GROUP)
  public void setWindowSize(@Nullable String size) {
    windowSize = Const.NVL(size, "");
  }

  public String getWindowUnit() {
    return windowUnit;
  }

  @Injection(name = "WINDOW_UNIT", group = GROUP)
  public void setWindowUnit(@Nullable String unit) {
    windowUnit = Const.NVL(unit, WindowUnit.ROWS.id());
  }

  Extent extent(VariableSpace space) {
    WindowUnit unit =
        WindowUnit.find(windowUnit)
            .orElseThrow(
                () ->
                    Findings.refusal(
                        "Join.Error.Unit", getStepName(), String.join(", ", WindowUnit.ids())));
    if (unit != WindowUnit.ROWS && timeField.isEmpty()) {
      throw Findings.refusal("Join.Error.NeedsTime", getStepName());
    }
    try {
      return unit.extent(Long.parseLong(space.environmentSubstitute(windowSize).trim()));
    } catch (IllegalArgumentException e) {
      throw Findings.refusal("Join.Error.Size", getStepName());
    }
  }

  JoinInput copy() {
    JoinInput copy = new JoinInput();
    copy.source = source.copy();
    copy.keys = keys;
    copy.timeField = timeField;
    copy.windowSize = windowSize;
    copy.windowUnit = windowUnit;
    return copy;
  }

  static JoinInput read(Node stream) {
    JoinInput input = new JoinInput();
    input.setStepName(XMLHandler.getTagValue(stream, "from"));
    input.keys = new ArrayList<>();
    for (Node key : AdaptiveMeta.children(stream, "key")) {
      input.keys.add(Const.NVL(XMLHandler.getNodeValue(key), ""));
    }
    input.setTimeField(XMLHandler.getTagValue(stream, "time_field"));
    input.setWindowSize(XMLHandler.getTagValue(stream, "window_size"));
    input.setWindowUnit(XMLHandler.getTagValue(stream, "window_unit"));
    return input;
  }

  void write(StringBuilder xml) {
    xml.append(XMLHandler.addTagValue("from", getStepName()));
    keys.forEach(key -> xml.append(XMLHandler.addTagValue("key", key)));
    xml.append(XMLHandler.addTagValue("time_field", timeField));
    xml.append(XMLHandler.addTagValue("window_size", windowSize));
    xml.append(XMLHandler.addTagValue("window_unit", windowUnit));
  }
}
