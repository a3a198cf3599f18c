/** What a rule is, and the search that applies the rules of the packages below. */
@NullMarked
package flowopt.rewrite;

import org.jspecify.annotations.NullMarked;
