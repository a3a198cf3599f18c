/** Times the steps of a flow on a sample, and scales their rows up to a full run. */
@NullMarked
package flowopt.profile.measure;

import org.jspecify.annotations.NullMarked;
