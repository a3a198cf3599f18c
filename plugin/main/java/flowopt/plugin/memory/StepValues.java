package flowopt.plugin.memory;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.logging.LogChannelInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.repository.ObjectId;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.trans.step.BaseStepMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.errorhandling.StreamInterface;
import org.pentaho.metastore.api.IMetaStore;

/**
 * The values in a step's settings, read from the fields of its objects. Comparing XML would miss
 * whatever is lost in writing it.
 */
final class StepValues {
  /** Settings are shallow. What lies deeper is machinery that one of them points at. */
  private static final int MAX_DEPTH = 12;

  /** The connections to choose from, Spoon's flag, and what steps note as they run. */
  private static final List<String> NO_SETTINGS =
      Arrays.asList(
          "databases",
          "changed",
          "leftFieldnr",
          "rightFieldnr",
          "left_fieldnr",
          "right_fieldnr",
          "rightString",
          "right_string",
          "inList",
          "metaWithFieldOptions");

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

  private StepValues() {}

  static StepValues of(StepMeta step) {
    StepValues all = new StepValues();
    all.add("", step.getStepMetaInterface());
    all.add("copies", Const.NVL(step.getCopiesString(), "1"));
    all.add("distributes", step.isDistributes());
    all.add("errorHandling", step.isDoingErrorHandling() ? step.getStepErrorMeta().getXML() : null);
    all.add("partitioning", step.isPartitioned() ? step.getStepPartitioningMeta().getXML() : null);
    return all;
  }

  /** Kettle stores both null and the empty text as nothing. */
  static boolean isSame(@Nullable String a, @Nullable String b) {
    return Const.NVL(a, "").equals(Const.NVL(b, ""));
  }

  /** The path of a field, such as {@code value[1]}. */
  Optional<String> firstDifference(StepValues other) {
    Map<String, String> both = new LinkedHashMap<>(values);
    both.putAll(other.values);
    for (String path : both.keySet()) {
      if (!isSame(values.get(path), other.values.get(path))) {
        return Optional.of(path);
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return values.toString();
  }

  @SuppressWarnings("JavaUtilDate")
  private void add(String path, @Nullable Object value) {
    if (value == null || isSurroundings(value)) {
      return;
    }
    if (isPlain(value)) {
      values.put(path, value.toString());
    } else if (value instanceof Date) {
      values.put(path, Long.toString(((Date) value).getTime()));
    } else if (value instanceof StepMeta) {
      values.put(path, ((StepMeta) value).getName());
    } else if (value instanceof StreamInterface) {
      add(path + ".step", ((StreamInterface) value).getStepMeta());
    } else if (value instanceof DatabaseMeta) {
      values.put(path, ((DatabaseMeta) value).getName());
    } else if (value instanceof ValueMetaInterface) {
      values.put(path, formatOf((ValueMetaInterface) value));
    } else if (open.size() < MAX_DEPTH && open.add(value)) {
      addParts(path, value);
      open.remove(value);
    }
  }

  private void addParts(String path, Object value) {
    if (value instanceof List) {
      addParts(path, ((List<?>) value).toArray());
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        if (entry.getKey() instanceof String) {
          add(path + "[" + entry.getKey() + "]", entry.getValue());
        }
      }
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        add(path + "[" + i + "]", Array.get(value, i));
      }
    } else {
      for (Class<?> type = value.getClass(); holdsSettings(type); type = type.getSuperclass()) {
        addFields(path.isEmpty() ? "" : path + ".", value, type);
      }
    }
  }

  private void addFields(String prefix, Object owner, Class<?> type) {
    for (Field field : type.getDeclaredFields()) {
      if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
          && !NO_SETTINGS.contains(field.getName())) {
        try {
          field.setAccessible(true);
          add(prefix + field.getName(), field.get(owner));
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
  }

  /** Its fields also hold formatters, which it makes when they are first needed. */
  private static String formatOf(ValueMetaInterface type) {
    return Arrays.asList(
            type.getName(),
            type.getType(),
            type.getLength(),
            type.getPrecision(),
            Const.NVL(type.getConversionMask(), ""),
            Const.NVL(type.getDecimalSymbol(), ""),
            Const.NVL(type.getGroupingSymbol(), ""),
            type.getTrimType())
        .toString();
  }

  /** Java's own classes are closed to reflection. */
  private static boolean holdsSettings(@Nullable Class<?> type) {
    return type != null
        && type != BaseStepMeta.class
        && type.getClassLoader() != null
        && !type.getName().startsWith("java");
  }

  private static boolean isPlain(Object value) {
    return value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof Enum;
  }

  private static boolean isSurroundings(Object value) {
    return value instanceof ObjectId
        || value instanceof Repository
        || value instanceof IMetaStore
        || value instanceof LogChannelInterface
        || (value instanceof VariableSpace && !(value instanceof DatabaseMeta));
  }
}
