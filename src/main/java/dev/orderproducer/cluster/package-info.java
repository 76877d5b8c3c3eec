/**
 * Talking to the cluster outside a transaction: client settings, waits with deadlines, topic
 * checks, reading to the high watermark, and naming the cause of a failure.
 */
@NullMarked
package dev.orderproducer.cluster;

import org.jspecify.annotations.NullMarked;
