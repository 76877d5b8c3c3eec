/** What an order is, and a source of orders that can be read twice. Knows nothing of Kafka. */
@NullMarked
package dev.orderproducer.order;

import org.jspecify.annotations.NullMarked;
