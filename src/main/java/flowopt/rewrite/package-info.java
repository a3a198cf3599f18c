/** The rules that change a flow, and the search that applies them. */
@NullMarked
package flowopt.rewrite;

import org.jspecify.annotations.NullMarked;
