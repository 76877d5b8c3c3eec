/**
 * Holds the input against a load's ledger, the registry and the cluster. It only asks, and its
 * result is a {@link dev.orderproducer.plan.Plan}.
 */
@NullMarked
package dev.orderproducer.plan;

import org.jspecify.annotations.NullMarked;
