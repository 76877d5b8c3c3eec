/** Questions to the cluster, each with a deadline, and the reader of topics. */
@NullMarked
package dev.orderproducer.kafka;

import org.jspecify.annotations.NullMarked;
