/**
 * The look at a topic's newest records. A run can be exact and still do harm, if it writes in
 * another way than the topic's other writers.
 */
@NullMarked
package dev.orderproducer.guard.look;

import org.jspecify.annotations.NullMarked;
