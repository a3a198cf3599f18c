/** The one place that hooks into a running step, and the accelerator that is built on it. */
@NullMarked
package flowopt.plugin.runtime;

import org.jspecify.annotations.NullMarked;
