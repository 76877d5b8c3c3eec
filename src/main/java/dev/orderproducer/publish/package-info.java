/** The transactions and the outcome. Start at {@link dev.orderproducer.publish.Transaction}. */
@NullMarked
package dev.orderproducer.publish;

import org.jspecify.annotations.NullMarked;
