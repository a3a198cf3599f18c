/** The one pipeline that every interface calls: measure, plan, check. */
@NullMarked
package flowopt.optimizer;

import org.jspecify.annotations.NullMarked;
