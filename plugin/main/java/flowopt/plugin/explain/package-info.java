/**
 * Asks a database how it finds the rows of a key. It never runs the statement that it asks about.
 */
@NullMarked
package flowopt.plugin.explain;

import org.jspecify.annotations.NullMarked;
