/** Steps that drop, route, hold or check rows. */
@NullMarked
package flowopt.steps.route;

import org.jspecify.annotations.NullMarked;
