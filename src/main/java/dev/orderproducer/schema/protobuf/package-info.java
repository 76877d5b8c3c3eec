/** Protobuf. */
@NullMarked
package dev.orderproducer.schema.protobuf;

import org.jspecify.annotations.NullMarked;
