/**
 * The messages between flowopt and the child JVM that runs Kettle. They load on both sides, so they
 * use nothing but the JDK. They travel only through a pipe between two processes of one build.
 */
@NullMarked
package flowopt.profile.run;

import org.jspecify.annotations.NullMarked;
