/** The first read: every problem in the input and its topics, and a summary for the send. */
@NullMarked
package dev.orderproducer.check;

import org.jspecify.annotations.NullMarked;
