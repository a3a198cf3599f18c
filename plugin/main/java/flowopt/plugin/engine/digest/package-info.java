/** Hashes of the rows that a target gets, by which two plans are compared. */
@NullMarked
package flowopt.plugin.engine.digest;

import org.jspecify.annotations.NullMarked;
