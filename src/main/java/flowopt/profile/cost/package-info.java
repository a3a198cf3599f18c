/** The cost model: from measurements or estimates to rows, work and wall time. */
@NullMarked
package flowopt.profile.cost;

import org.jspecify.annotations.NullMarked;
