/** Avro. */
@NullMarked
package dev.orderproducer.schema.avro;

import org.jspecify.annotations.NullMarked;
