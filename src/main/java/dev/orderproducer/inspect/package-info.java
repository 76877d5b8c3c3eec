/** Looking at what is in Kafka, without fencing anybody: {@code consume} and {@code status}. */
@NullMarked
package dev.orderproducer.inspect;

import org.jspecify.annotations.NullMarked;
