/** The four policies of Babu et al. */
@NullMarked
package flowopt.adaptive.paper;

import org.jspecify.annotations.NullMarked;
