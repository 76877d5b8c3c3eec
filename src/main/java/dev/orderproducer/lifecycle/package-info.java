/**
 * What every part of a run shares: deadlines, the stop signal, background calls, and its ways to
 * end.
 */
@NullMarked
package dev.orderproducer.lifecycle;

import org.jspecify.annotations.NullMarked;
