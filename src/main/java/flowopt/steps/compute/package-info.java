/** Steps that work out values. */
@NullMarked
package flowopt.steps.compute;

import org.jspecify.annotations.NullMarked;
