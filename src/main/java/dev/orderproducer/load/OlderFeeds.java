package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives the feeds that earlier releases stored the form of today's. */
final class OlderFeeds {
  private OlderFeeds() {}

  /**
   * A record of version 3 says "plain" whatever was sent, and has no token. The files' checkpoints
   * know the encoding, and the newest decides.
   */
  static FeedRecord withEncoding(FeedRecord feed, List<FileCheckpoint> oldestFirst) {
    if (!feed.keys().equals(KeyRecords.NONE)) {
      return feed;
    }
    FeedSettings settings = feed.settings();
    for (FileCheckpoint file : oldestFirst) {
      settings = settings.after(file.checkpoint(), file.checkpoint().schemas());
    }
    return feed.withSettings(settings);
  }

  /**
   * Version 3 did not count what was sent under each checkpoint. A longer copy of a file shares its
   * first order, and sent only the orders that the next shorter one lacks.
   */
  static List<FileCheckpoint> withCounts(List<FileCheckpoint> files) {
    if (files.stream().noneMatch(file -> file.entry().sent() == RecordFormat.SENT_UNKNOWN)) {
      return files;
    }
    Map<List<String>, List<Long>> lengthsOfCopies = new HashMap<>();
    files.forEach(
        file ->
            lengthsOfCopies.merge(
                original(file),
                List.of(file.checkpoint().coverage().orders()),
                OlderFeeds::joined));
    return files.stream()
        .map(
            file ->
                file.entry().sent() == RecordFormat.SENT_UNKNOWN
                    ? counted(file, requireNonNull(lengthsOfCopies.get(original(file))))
                    : file)
        .toList();
  }

  private static List<Long> joined(List<Long> one, List<Long> other) {
    return Stream.concat(one.stream(), other.stream()).toList();
  }

  private static List<String> original(FileCheckpoint file) {
    return List.of(file.checkpoint().loadId(), file.entry().firstOrders().get(0));
  }

  private static FileCheckpoint counted(FileCheckpoint file, List<Long> lengthsOfCopies) {
    long orders = file.checkpoint().coverage().orders();
    long sent =
        orders
            - lengthsOfCopies.stream()
                .filter(length -> length < orders)
                .max(Long::compare)
                .orElse(0L);
    FeedEntry entry = file.entry();
    return new FileCheckpoint(
        file.checkpoint(),
        new FeedEntry(entry.number(), null, entry.firstOrders(), sent, sent, null));
  }

  /** Before there were feeds, the docs gave each file a load of its own, named ID-FILE. */
  static boolean mayBeLoadOfOneFile(String key, String feedId) {
    return key.startsWith(feedId + "-") && key.equals(RecordFormat.loadIdIn(key));
  }

  static String loadOfOneFile(String feedId, String fileName) {
    return feedId + "-" + fileName;
  }

  /** The feed counts such a load, and never writes to it. */
  static FileCheckpoint asFile(Checkpoint load, String feedId) {
    String name = load.loadId().substring(feedId.length() + 1);
    // A loop may have left the file's ending out of the load's id.
    String file = load.file() != null && load.file().startsWith(name + ".") ? load.file() : name;
    return new FileCheckpoint(
        new Checkpoint(
            load.loadId(),
            load.coverage(),
            load.topicIds(),
            load.schemas(),
            load.partitioner(),
            load.time(),
            null,
            file),
        new FeedEntry(FeedEntry.UNNUMBERED, null, List.of(), 0, load.coverage().orders(), null));
  }
}
