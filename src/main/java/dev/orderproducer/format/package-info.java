/**
 * Files to orders, and orders to text. {@link dev.orderproducer.format.FileOrders} is the way in.
 * Everything streams, and nothing here knows Kafka.
 */
@NullMarked
package dev.orderproducer.format;

import org.jspecify.annotations.NullMarked;
