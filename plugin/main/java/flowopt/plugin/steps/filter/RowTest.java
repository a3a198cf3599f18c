package flowopt.plugin.steps.filter;

import org.pentaho.di.core.exception.KettleValueException;

/** A condition, bound to one layout of rows and to one thread. */
@FunctionalInterface
interface RowTest {
  boolean test(Object[] row) throws KettleValueException;
}
