/**
 * Files to orders. {@link dev.orderproducer.input.FileOrders} is the way in. Everything streams,
 * and nothing here knows Kafka.
 */
@NullMarked
package dev.orderproducer.input;

import org.jspecify.annotations.NullMarked;
