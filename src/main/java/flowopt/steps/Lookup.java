package flowopt.steps;

import flowopt.ktr.Names;
import flowopt.steps.field.Column;
import java.util.List;

/** How a step finds, for each row, the last row of its info input with equal keys. */
public final class Lookup {
  private final String infoKey;
  private final List<Column> keys;
  private final List<Column> infoKeys;
  private final boolean byValue;

  /** By value means that it matches identical keys, and at most null with empty text besides. */
  public Lookup(String infoStep, List<Column> keys, List<Column> infoKeys, boolean byValue) {
    this.infoKey = Names.key(infoStep);
    this.keys = keys;
    this.infoKeys = infoKeys;
    this.byValue = byValue;
  }

  public String infoKey() {
    return infoKey;
  }

  public List<Column> keys() {
    return keys;
  }

  public List<Column> infoKeys() {
    return infoKeys;
  }

  public boolean isByValue() {
    return byValue;
  }
}
