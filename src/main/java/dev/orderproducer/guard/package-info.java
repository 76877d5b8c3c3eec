/**
 * Every reason to refuse good rows. {@link dev.orderproducer.guard.Guards} has them as one list.
 */
@NullMarked
package dev.orderproducer.guard;

import org.jspecify.annotations.NullMarked;
