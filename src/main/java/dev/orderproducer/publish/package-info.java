/**
 * A producing run. {@link dev.orderproducer.publish.Publisher} takes its steps in order, and {@link
 * dev.orderproducer.publish.Transaction} alone calls Kafka's transaction API.
 */
@NullMarked
package dev.orderproducer.publish;

import org.jspecify.annotations.NullMarked;
