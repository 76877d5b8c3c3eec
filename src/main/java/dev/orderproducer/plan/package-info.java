/**
 * Holds the input against what a load has stored, the registry and the cluster. It only asks, and
 * its result is a {@link dev.orderproducer.plan.Plan}.
 */
@NullMarked
package dev.orderproducer.plan;

import org.jspecify.annotations.NullMarked;
