/** The connections of a measuring run, which read and never write. */
@NullMarked
package flowopt.plugin.engine.database;

import org.jspecify.annotations.NullMarked;
