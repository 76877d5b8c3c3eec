/** JSON objects as orders, and as envelopes that describe records. */
@NullMarked
package dev.orderproducer.input.json;

import org.jspecify.annotations.NullMarked;
