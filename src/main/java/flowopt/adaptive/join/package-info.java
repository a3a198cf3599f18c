/** The windowed join of several streams, whose probes are ordered like filters. */
@NullMarked
package flowopt.adaptive.join;

import org.jspecify.annotations.NullMarked;
