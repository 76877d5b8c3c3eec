/**
 * What a load has committed, as values, and the {@link dev.orderproducer.ledger.Matcher} that holds
 * an input against it. Nothing here asks a server or opens a file.
 */
@NullMarked
package dev.orderproducer.ledger;

import org.jspecify.annotations.NullMarked;
