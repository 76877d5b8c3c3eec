/**
 * Which schema each topic gets, and orders to its wire format and back. A run without a schema
 * loads no library of a format.
 */
@NullMarked
package dev.orderproducer.schema;

import org.jspecify.annotations.NullMarked;
