/**
 * The one set of rules by which cells and plain JSON become typed values, and back. Each format
 * describes its schema as a {@link dev.orderproducer.schema.convert.FieldType}.
 */
@NullMarked
package dev.orderproducer.schema.convert;

import org.jspecify.annotations.NullMarked;
