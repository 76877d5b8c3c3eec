package dev.orderproducer.load;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run expects to store for one input. The rest is known only once orders are sent: the time,
 * the offsets, and the ids of new topics and schemas.
 *
 * @param file the input's base name, or null
 * @param earlier the stored checkpoint that the input goes on from, or {@link Checkpoint#NONE}
 * @param resumption has followed the check through the whole input
 * @param feedEntry in a feed, the file's entry before any of these orders is sent
 */
public record ExpectedCheckpoint(
    Load load,
    @Nullable String file,
    Checkpoint earlier,
    Resumption resumption,
    long mendsToSend,
    String partitioner,
    Optional<FeedEntry> feedEntry) {}
