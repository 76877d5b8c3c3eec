/**
 * From the records of earlier releases to today's ledger. No other package knows a release or an
 * earlier version of a record.
 */
@NullMarked
package dev.orderproducer.upgrade;

import org.jspecify.annotations.NullMarked;
