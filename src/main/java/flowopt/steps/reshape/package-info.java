/** Steps that select, rename or split fields, or multiply rows. */
@NullMarked
package flowopt.steps.reshape;

import org.jspecify.annotations.NullMarked;
