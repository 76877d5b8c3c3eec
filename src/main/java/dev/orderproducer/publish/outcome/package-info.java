/** What Kafka answered, the totals of a run, and the outcome that follows from them. */
@NullMarked
package dev.orderproducer.publish.outcome;

import org.jspecify.annotations.NullMarked;
