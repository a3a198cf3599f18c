package flowopt.plugin.kitchen;

import flowopt.ktr.Flow;
import java.io.IOException;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.TransMeta;

/** Where the job entry finds a transformation, and puts the optimized one. */
interface Shelf {
  /** Also fails if the result could not be stored, or would take the original's place. */
  Flow read() throws KettleException, IOException;

  /** The original as a run would load it. */
  TransMeta load() throws KettleException;

  /** Returns the result's place, as the log names it. */
  String write(Flow result) throws KettleException, IOException;

  /** The result's place, as the log names it. */
  String resultName();

  /** Changes with what is stored there. Empty if nothing is. */
  String resultHash() throws KettleException, IOException;

  /** Does for the stored result what {@link #write} does besides storing it. */
  default void keepResult() {}

  boolean isBesideOriginal();
}
