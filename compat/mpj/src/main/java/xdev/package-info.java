/**
 * The root class of MPJ Express's exceptions. It is here because programs compiled against MPJ
 * Express link to it under this name.
 */
@NullMarked
package xdev;

import org.jspecify.annotations.NullMarked;
