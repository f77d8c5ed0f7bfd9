/**
 * What a datatype is inside: its layout in memory, and its sequence of basic elements. Conversions
 * that depend on the type, such as external32, belong here too.
 */
@NullMarked
package dev.huddlempi.runtime.datatype;

import org.jspecify.annotations.NullMarked;
