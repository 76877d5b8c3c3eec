/** CSV as people save it: one order a row. */
@NullMarked
package dev.orderproducer.input.csv;

import org.jspecify.annotations.NullMarked;
