/** One read of one input: which rows are bad, and what to do with each row. */
@NullMarked
package dev.orderproducer.check;

import org.jspecify.annotations.NullMarked;
