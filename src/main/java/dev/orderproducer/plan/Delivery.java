package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.ledger.NextCheckpoint;

/** An input that has new orders. They are to be sent, or in a feed perhaps all to be skipped. */
public record Delivery(CheckedInput checked, NextCheckpoint checkpoint) {}
