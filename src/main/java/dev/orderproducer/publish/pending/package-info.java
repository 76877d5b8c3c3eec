/** The second read: the orders that a run has still to send. */
@NullMarked
package dev.orderproducer.publish.pending;

import org.jspecify.annotations.NullMarked;
