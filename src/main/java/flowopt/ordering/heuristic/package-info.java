/** The published algorithms that find a good order quickly. */
@NullMarked
package flowopt.ordering.heuristic;

import org.jspecify.annotations.NullMarked;
