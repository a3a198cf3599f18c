/** Where the time of one whole run of a job went. */
@NullMarked
package flowopt.profile.night;

import org.jspecify.annotations.NullMarked;
