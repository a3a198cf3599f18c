/** Plans from production runs, where nobody checks: when to replan, to hold and to go back. */
@NullMarked
package flowopt.optimizer.auto;

import org.jspecify.annotations.NullMarked;
