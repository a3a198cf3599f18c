/** A job's runs and plans as text, JSON and a page. */
@NullMarked
package flowopt.report.job;

import org.jspecify.annotations.NullMarked;
