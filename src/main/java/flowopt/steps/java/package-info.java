/** Steps that evaluate Java expressions. */
@NullMarked
package flowopt.steps.java;

import org.jspecify.annotations.NullMarked;
