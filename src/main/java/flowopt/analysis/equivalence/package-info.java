/**
 * The check that every rewrite passes. It writes both flows down as terms, from the declarations of
 * their steps alone, in a form that is the same for all orders that give the same rows. It knows
 * nothing of the rule that made the rewrite, and refuses whatever it cannot show to be the same.
 */
@NullMarked
package flowopt.analysis.equivalence;

import org.jspecify.annotations.NullMarked;
