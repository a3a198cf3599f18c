/** How rows get from one step to the next: what lies inside Kettle's row sets. */
@NullMarked
package flowopt.plugin.rows;

import org.jspecify.annotations.NullMarked;
