package flowopt.plugin.engine;

import flowopt.profile.run.SeenColumn;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Describes the columns of a running step's rows. */
public final class SeenColumns {
  private SeenColumns() {}

  public static List<SeenColumn> of(RowMetaInterface columns) {
    List<SeenColumn> seen = new ArrayList<>();
    columns.getValueMetaList().forEach(column -> seen.add(seen(column)));
    return seen;
  }

  private static SeenColumn seen(ValueMetaInterface column) {
    Set<SeenColumn.Flag> flags = EnumSet.noneOf(SeenColumn.Flag.class);
    if (column.isStorageBinaryString()) {
      flags.add(SeenColumn.Flag.LAZY);
    }
    if (column.isCaseInsensitive()) {
      flags.add(SeenColumn.Flag.CASE_INSENSITIVE);
    }
    if (column.isSortedDescending()) {
      flags.add(SeenColumn.Flag.DESCENDING);
    }
    if (!column.isCollatorDisabled()) {
      flags.add(SeenColumn.Flag.COLLATED);
    }
    if (column.isString() && column.getTrimType() != ValueMetaInterface.TRIM_TYPE_NONE) {
      flags.add(SeenColumn.Flag.TRIMMED);
    }
    return new SeenColumn(String.valueOf(column.getName()), column.getTypeDesc(), flags);
  }
}
