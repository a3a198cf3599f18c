/** Filter rows on batches: its terms, and the order in which they are tested. */
@NullMarked
package flowopt.plugin.runtime.operators.filter;

import org.jspecify.annotations.NullMarked;
