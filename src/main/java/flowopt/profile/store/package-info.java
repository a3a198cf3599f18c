/** What production runs measured, kept in a bounded folder. */
@NullMarked
package flowopt.profile.store;

import org.jspecify.annotations.NullMarked;
