/** The fields on a hop, and all that a step can notice of them. */
@NullMarked
package flowopt.steps.field;

import org.jspecify.annotations.NullMarked;
