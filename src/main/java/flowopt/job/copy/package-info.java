/** Makes a copy of a job's tree that runs optimized transformations. */
@NullMarked
package flowopt.job.copy;

import org.jspecify.annotations.NullMarked;
