/** Results as text, JSON and HTML. */
@NullMarked
package flowopt.report;

import org.jspecify.annotations.NullMarked;
