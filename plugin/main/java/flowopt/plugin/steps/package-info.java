/** The steps "Adaptive filter" and "Adaptive multiway join", with their dialogs. */
@NullMarked
package flowopt.plugin.steps;

import org.jspecify.annotations.NullMarked;
