/** A Confluent-compatible schema registry, over HTTP. */
@NullMarked
package dev.orderproducer.schema.registry;

import org.jspecify.annotations.NullMarked;
