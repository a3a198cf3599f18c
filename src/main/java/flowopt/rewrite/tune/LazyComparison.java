package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.route.Condition;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;

/**
 * To compare a lazy field with a value, Kettle writes that value as text, and reads it back as if
 * from the file. So noon is midnight to a field without a time, and 1.5 is 15 to one that groups
 * digits by points.
 */
final class LazyComparison {
  /** Digits alone, in any locale. */
  private static final String WHOLE = "[#0]*(;-[#0]+)?";

  private static final String FRACTION = "[#0.]*(;-[#0.]+)?";
  private static final String NUMBER_WITHOUT_MASK = "0.0#########";

  private LazyComparison() {}

  /** Whether a simple condition on the filter's lazy column gives what it would on its value. */
  static boolean isExact(Analysis analysis, Step filter, Column column, Element condition) {
    Element constant = condition.at("value");
    FieldType type = column.type();
    if (!Condition.compares(condition)) {
      return true;
    }
    if (!condition.text("rightvalue").isEmpty()) {
      return false;
    }
    if (constant.flag("isnull") || constant.text("text").isEmpty()) {
      return true;
    }
    if (type != FieldType.named(constant.text("type"))) {
      // The one pair that Kettle converts the other way. Any other fails, or means nothing.
      return type == FieldType.INTEGER && constant.text("type").equalsIgnoreCase("Number");
    }
    if (type == FieldType.STRING) {
      return Condition.survivesEncoding(constant);
    }
    List<Element> fields = fieldsBehind(analysis, filter, column);
    try {
      return !fields.isEmpty() && fields.stream().allMatch(field -> survives(constant, field));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** The file's field, or behind a union or a lookup, all of the type that it may be. */
  private static List<Element> fieldsBehind(Analysis analysis, Step filter, Column column) {
    Set<Step> upstream = Topology.upstream(analysis.flow(), analysis.flow().step(filter.name()));
    List<Element> all = new ArrayList<>();
    for (Step source : upstream) {
      boolean isOrigin = source.key().equals(column.value().stepKey());
      for (Element field : source.xml().all("fields/field")) {
        if (analysis.flow().inputs(source).isEmpty()
            && FieldType.named(field.text("type")) == column.type()) {
          if (isOrigin && Names.key(field.text("name")).equals(column.value().fieldKey())) {
            return new ArrayList<>(Collections.singletonList(field));
          }
          all.add(field);
        }
      }
    }
    return all;
  }

  private static boolean survives(Element constant, Element field) {
    String format = field.text("format");
    String own = constant.text("mask");
    switch (FieldType.named(field.text("type"))) {
      case BOOLEAN:
        return true;
      case INTEGER:
        return format.matches(WHOLE) && (!format.isEmpty() || own.matches(WHOLE));
      case NUMBER:
        return format.matches("[#0,.]*") && numberSurvives(constant, field.text("decimal"));
      case DATE:
        return dateSurvives(constant.text("text"), format);
      default:
        return false;
    }
  }

  /** It is written by its own mask, with the decimal mark of the JVM's locale. */
  private static boolean numberSurvives(Element constant, String decimal) {
    String mask = constant.text("mask");
    char usual = new DecimalFormatSymbols().getDecimalSeparator();
    double value = Double.parseDouble(constant.text("text"));
    DecimalFormat written =
        new DecimalFormat(
            mask.isEmpty() ? NUMBER_WITHOUT_MASK : mask, new DecimalFormatSymbols(Locale.ROOT));
    return mask.matches(FRACTION)
        && (!mask.isEmpty() || constant.number("length", -1) < 1)
        && (decimal.isEmpty() || decimal.charAt(0) == usual)
        && Double.compare(Double.parseDouble(written.format(value)), value) == 0;
  }

  private static boolean dateSurvives(String text, String format) {
    try {
      SimpleDateFormat whole = inUtc("yyyy/MM/dd HH:mm:ss.SSS");
      SimpleDateFormat mask = inUtc(format);
      return format.matches("([yMdHmsS:./ -]|'T')+")
          && format.contains("yyyy")
          && whole.format(mask.parse(mask.format(whole.parse(text)))).equals(text);
    } catch (ParseException e) {
      return false;
    }
  }

  private static SimpleDateFormat inUtc(String mask) {
    SimpleDateFormat format = new SimpleDateFormat(mask, Locale.ROOT);
    format.setTimeZone(TimeZone.getTimeZone("UTC"));
    return format;
  }
}
