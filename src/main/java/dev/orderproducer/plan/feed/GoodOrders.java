package dev.orderproducer.plan.feed;

import java.util.Set;

/**
 * What the check adds to a file's facts, once a schema and the topic have judged its orders.
 *
 * @param first the short digest of the first good order, or empty if there is none
 * @param mendsThatAreFirstOrders the short digests of its mends that are some checkpoint's first
 *     order
 */
public record GoodOrders(String first, Set<String> mendsThatAreFirstOrders, boolean anyIsNew) {}
