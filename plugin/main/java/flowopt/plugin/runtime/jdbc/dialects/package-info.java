/** What each kind of database says of its tables, and how to ask it safely. */
@NullMarked
package flowopt.plugin.runtime.jdbc.dialects;

import org.jspecify.annotations.NullMarked;
