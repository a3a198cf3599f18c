/** The measurements of a flow, and their file. The packages below make and use them. */
@NullMarked
package flowopt.profile;

import org.jspecify.annotations.NullMarked;
