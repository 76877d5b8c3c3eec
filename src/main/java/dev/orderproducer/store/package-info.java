/**
 * The load topic and the key topic: reading them, writing them, and today's format of their
 * records. A checkpoint travels in each transaction with the orders, so Kafka itself says how far a
 * load has come.
 */
@NullMarked
package dev.orderproducer.store;

import org.jspecify.annotations.NullMarked;
