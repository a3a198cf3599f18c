/** The step "Adaptive multiway join", with its dialog. */
@NullMarked
package flowopt.plugin.steps.join;

import org.jspecify.annotations.NullMarked;
