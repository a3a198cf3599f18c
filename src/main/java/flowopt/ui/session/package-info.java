/**
 * The state of one dialog, what the user can do to it, and the thread that does it. It draws
 * nothing.
 */
@NullMarked
package flowopt.ui.session;

import org.jspecify.annotations.NullMarked;
