/** Steps with side effects. */
@NullMarked
package flowopt.steps.target;

import org.jspecify.annotations.NullMarked;
