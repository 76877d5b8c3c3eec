/**
 * Applies a plan: the producer and its transactions. Start at {@link
 * dev.orderproducer.publish.Run}.
 */
@NullMarked
package dev.orderproducer.publish;

import org.jspecify.annotations.NullMarked;
