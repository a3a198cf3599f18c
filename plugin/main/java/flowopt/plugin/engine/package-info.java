/** The child JVM's half of the engine. It runs what it is sent, and knows no facts about steps. */
@NullMarked
package flowopt.plugin.engine;

import org.jspecify.annotations.NullMarked;
