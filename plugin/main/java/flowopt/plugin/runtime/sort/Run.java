package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;

/** Rows in their sorted order. */
interface Run {
  /** Some rows, or null at the end. */
  @Nullable Batch next() throws KettleException, IOException;

  default void close() {}
}
