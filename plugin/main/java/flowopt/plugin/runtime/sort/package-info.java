/** Sort rows, with Kettle's order of ties in memory and after a spill. */
@NullMarked
package flowopt.plugin.runtime.sort;

import org.jspecify.annotations.NullMarked;
