/** Field lineage, and the one definition of when two steps may change places. */
@NullMarked
package flowopt.analysis;

import org.jspecify.annotations.NullMarked;
