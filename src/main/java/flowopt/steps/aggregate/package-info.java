/** Steps that sort, group or de-duplicate rows. */
@NullMarked
package flowopt.steps.aggregate;

import org.jspecify.annotations.NullMarked;
