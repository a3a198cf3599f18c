/** Rules that change settings or algorithms, and whose gain only a run can show. */
@NullMarked
package flowopt.rewrite.tune;

import org.jspecify.annotations.NullMarked;
