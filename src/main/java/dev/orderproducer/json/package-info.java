/** JSON as plain values, on Jackson's streaming parser and generator. */
@NullMarked
package dev.orderproducer.json;

import org.jspecify.annotations.NullMarked;
