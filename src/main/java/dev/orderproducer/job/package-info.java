/** What a run is asked to do, as the flags say it. */
@NullMarked
package dev.orderproducer.job;

import org.jspecify.annotations.NullMarked;
