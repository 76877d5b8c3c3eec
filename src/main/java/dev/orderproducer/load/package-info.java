/**
 * Loads that can be rerun. A checkpoint travels in each transaction with the orders, so Kafka
 * itself says how far a load has come, and a rerun sends only the rest.
 */
@NullMarked
package dev.orderproducer.load;

import org.jspecify.annotations.NullMarked;
