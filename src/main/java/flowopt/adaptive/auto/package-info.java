/** The default policy for ordering filters. */
@NullMarked
package flowopt.adaptive.auto;

import org.jspecify.annotations.NullMarked;
