package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A hop to digest, and what its reader can see of the rows. */
public final class Capture implements Serializable {
  private static final long serialVersionUID = 1L;

  /** How much of a lazily converted value a reader can see. */
  public enum Sight {
    /** Only the converted value: {@code 2020-1-5} is {@code 2020-01-05}. */
    VALUE,
    /** Also the bytes that a text file would get, which may be those of the input. */
    TEXT,
    /** Also whether the value is lazy at all. */
    STORAGE
  }

  public final String from;
  public final String to;

  /** The fields that are read by name, or null for the whole row in its order. */
  public final @Nullable List<String> fields;

  /** Fields whose values change from run to run. Their columns still count. */
  public final Set<String> leftOut = new TreeSet<>();

  /** The fields that the reader writes in a format of its own, by name. */
  public final Map<String, FieldFormat> ownFormats = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public final Sight sight;

  public Capture(
      String from,
      String to,
      @Nullable List<String> fields,
      Collection<String> leftOut,
      Sight sight) {
    this.from = from;
    this.to = to;
    this.fields = fields == null ? null : new ArrayList<>(fields);
    this.leftOut.addAll(leftOut);
    this.sight = sight;
  }
}
