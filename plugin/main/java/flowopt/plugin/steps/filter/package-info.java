/** The step "Adaptive filter", with its dialog. */
@NullMarked
package flowopt.plugin.steps.filter;

import org.jspecify.annotations.NullMarked;
