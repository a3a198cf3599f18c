/** Row counts from the log of an ordinary Pan or Kitchen run. */
@NullMarked
package flowopt.profile.log;

import org.jspecify.annotations.NullMarked;
