package flowopt.plugin.memory;

import flowopt.ktr.Names;
import flowopt.profile.run.Hashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.xml.XMLFormatter;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;

/**
 * The XML of a transformation in memory. What {@code TransMeta.getXML()} writes need not load as
 * what it was written from: carriage returns, which this class puts back, and control characters
 * and settings that a step does not save, which it can only detect.
 */
public final class ExactXml {
  /** An outermost part that can hold several lines of text, as Kettle's formatter indents it. */
  private static final Pattern PART =
      Pattern.compile("(?s)\n( +)(<(step|connection|parameter)>\n.*?\n\\1</\\3>)");

  private static final Pattern VALUE_WITH_RETURN =
      Pattern.compile("<([^\\s<>/]++)>[^<\r]*+\r[^<]*+</\\1>");

  private ExactXml() {}

  /** As {@code getXML()}, with the carriage returns that it would lose. */
  public static String of(TransMeta meta) throws KettleException {
    // What getXML() does, unless it is a twin's.
    String xml = meta.getXML(true, true, true, true, true);
    Map<String, String> exactParts = new HashMap<>();
    for (String part : unformattedParts(meta)) {
      String exact = escapeReturns(part);
      if (!exact.equals(part)) {
        exactParts.put(XMLFormatter.format(part.trim()), exact.trim());
      }
    }
    if (exactParts.isEmpty()) {
      return escapeReturns(xml);
    }
    StringBuilder mended = new StringBuilder();
    int end = 0;
    for (Matcher part = PART.matcher(xml); part.find(); end = part.end()) {
      mended.append(xml, end, part.start(2));
      mended.append(exactParts.getOrDefault(XMLFormatter.format(part.group(2)), part.group(2)));
    }
    return escapeReturns(mended.append(xml, end, xml.length()).toString());
  }

  /**
   * What would be another if the transformation were loaded from {@link #of}, in words such as "the
   * step 'Read' (delimiter)". They hold no value.
   */
  public static Optional<String> loss(TransMeta meta) throws KettleException {
    return difference(meta, StandIn.of(meta, of(meta)));
  }

  /** As {@link #loss}, for a copy that was made in any way. Names and folders may differ. */
  public static Optional<String> difference(TransMeta original, TransMeta copy)
      throws KettleException {
    for (StepMeta step : original.getSteps()) {
      StepMeta other = copy.findStep(step.getName());
      Optional<String> setting = other == null ? Optional.of("missing") : difference(step, other);
      if (setting.isPresent()) {
        return Optional.of("the step " + Names.quote(step.getName()) + " (" + setting.get() + ")");
      }
    }
    for (String name : original.listParameters()) {
      if (!StepValues.isSame(original.getParameterDefault(name), copy.getParameterDefault(name))) {
        return Optional.of("the parameter " + Names.quote(name));
      }
    }
    return Optional.empty();
  }

  /** The path of the first field of the settings that differs. */
  public static Optional<String> difference(StepMeta held, StepMeta reloaded) {
    return StepValues.of(held).firstDifference(StepValues.of(reloaded));
  }

  /** Equal for two loads of a transformation, unless a value in its steps has been edited. */
  public static String fingerprint(TransMeta meta) {
    long hash = 0;
    for (StepMeta step : meta.getSteps()) {
      hash = Hashes.chain(hash, Hashes.of(StepValues.of(step).toString()));
    }
    return Long.toHexString(hash);
  }

  private static List<String> unformattedParts(TransMeta meta) throws KettleException {
    List<String> parts = new ArrayList<>();
    for (StepMeta step : meta.getSteps()) {
      parts.add(step.getXML());
    }
    for (DatabaseMeta connection : meta.getDatabases()) {
      parts.add(connection.getXML());
    }
    for (String name : meta.listParameters()) {
      parts.add(
          "<parameter>"
              + XMLHandler.addTagValue("name", name)
              + XMLHandler.addTagValue("default_value", meta.getParameterDefault(name))
              + XMLHandler.addTagValue("description", meta.getParameterDescription(name))
              + "</parameter>");
    }
    return parts;
  }

  /** A parser reads a bare one as a line feed. On Windows, Kettle also ends its lines with one. */
  private static String escapeReturns(String xml) {
    if (xml.indexOf('\r') < 0) {
      return xml;
    }
    StringBuilder escaped = new StringBuilder();
    int end = 0;
    for (Matcher value = VALUE_WITH_RETURN.matcher(xml); value.find(); end = value.end()) {
      escaped.append(xml, end, value.start()).append(value.group().replace("\r", "&#13;"));
    }
    return escaped.append(xml, end, xml.length()).toString();
  }
}
