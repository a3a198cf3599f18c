/** Tasks, their precedence, the cost of an order, and the algorithms that look for the cheapest. */
@NullMarked
package flowopt.ordering;

import org.jspecify.annotations.NullMarked;
