/** flowopt's own two steps. */
@NullMarked
package flowopt.steps.adaptive;

import org.jspecify.annotations.NullMarked;
