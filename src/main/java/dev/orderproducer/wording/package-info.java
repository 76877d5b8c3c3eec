/** Counts, durations and users' names as messages and flags spell them. */
@NullMarked
package dev.orderproducer.wording;

import org.jspecify.annotations.NullMarked;
