/** The algorithms that find the cheapest order. */
@NullMarked
package flowopt.ordering.exact;

import org.jspecify.annotations.NullMarked;
