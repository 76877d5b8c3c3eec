/** JSON Schema. */
@NullMarked
package dev.orderproducer.schema.jsonschema;

import org.jspecify.annotations.NullMarked;
