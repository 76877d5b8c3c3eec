package dev.orderproducer.plan.feed;

import java.util.SortedMap;

/**
 * What the flags say about a feed.
 *
 * @param shaping the flags that shape its orders, by name
 * @param growing whether files are still appended to, so that a path may pass to a new file
 * @param hasKeys whether the flags give the orders keys
 */
public record FeedFlags(
    SortedMap<String, String> shaping, OncePer oncePer, boolean growing, boolean hasKeys) {}
