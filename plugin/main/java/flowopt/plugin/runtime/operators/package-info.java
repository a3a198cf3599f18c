/** What stands in for each step that takes rows and passes rows on. */
@NullMarked
package flowopt.plugin.runtime.operators;

import org.jspecify.annotations.NullMarked;
