/** Rows held by column, and the queue that carries them from step to step. */
@NullMarked
package flowopt.plugin.runtime.batch;

import org.jspecify.annotations.NullMarked;
