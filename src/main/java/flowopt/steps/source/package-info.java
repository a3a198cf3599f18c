/** Steps that bring rows in. */
@NullMarked
package flowopt.steps.source;

import org.jspecify.annotations.NullMarked;
