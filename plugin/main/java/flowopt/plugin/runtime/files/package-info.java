/** What stands in for the steps that read and write text files. */
@NullMarked
package flowopt.plugin.runtime.files;

import org.jspecify.annotations.NullMarked;
