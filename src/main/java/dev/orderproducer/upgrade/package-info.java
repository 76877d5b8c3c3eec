/**
 * From the records of earlier releases to today's ledger. No other package names a release or an
 * earlier version of a record. What today's records must keep of their past has a field there.
 */
@NullMarked
package dev.orderproducer.upgrade;

import org.jspecify.annotations.NullMarked;
