package dev.orderproducer.plan.feed;

import dev.orderproducer.load.Coverage;

/**
 * A checkpoint whose orders a file starts with, apart from any mends among them.
 *
 * @param id the checkpoint's, among the {@link KnownFiles}
 * @param coverage with its gaps, also where the checkpoint does not know them
 * @param firstOrder the short digest of the first order that it covers
 */
public record Prefix(int id, Coverage coverage, String firstOrder) {}
