package dev.orderproducer.check;

import dev.orderproducer.ledger.Match;
import dev.orderproducer.order.OrderSource;

/**
 * An input, and how far it starts with committed orders.
 *
 * @param index its position among the run's inputs
 */
public record MatchedInput(int index, OrderSource source, Match match) {}
