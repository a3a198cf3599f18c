/** Reads a .ktr into an immutable flow, and writes a changed flow back as a patch of the text. */
@NullMarked
package flowopt.ktr;

import org.jspecify.annotations.NullMarked;
