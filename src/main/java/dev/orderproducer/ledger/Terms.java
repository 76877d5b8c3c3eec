package dev.orderproducer.ledger;

import java.util.stream.Stream;

/**
 * What a run's flags say about its load.
 *
 * @param oncePer {@link OncePer#FILE} in a run that is no feed, since that compares no keys
 * @param growing whether files are still appended to, so that a path may pass to a new file
 * @param readsCsv whether any input is CSV
 */
public record Terms(Kind kind, OncePer oncePer, boolean growing, boolean readsCsv, Flags flags) {
  /** The kinds of run. */
  public enum Kind {
    /** A run without a load id, which stores nothing. An empty ledger has this kind too. */
    PLAIN,
    /** A load whose files are one input, with one checkpoint. */
    ONE_INPUT,
    /** A load that has a checkpoint for each file. */
    FEED
  }

  public Terms with(OncePer other) {
    return new Terms(kind, other, growing, readsCsv, flags);
  }

  public boolean hasKeys() {
    return Stream.of(LoadFlag.KEY_FIELD, LoadFlag.KEY_SEPARATOR, LoadFlag.TOMBSTONES)
            .anyMatch(flags::has)
        || flags.readEnvelopes();
  }

  public boolean sendsTombstones() {
    return flags.has(LoadFlag.TOMBSTONES);
  }

  /** Whether the run knows an input by a checkpoint, and stores one for it. */
  public boolean usesCheckpoints() {
    return oncePer.files != OncePer.Files.NOT_KNOWN;
  }

  public boolean isFeed() {
    return kind == Kind.FEED;
  }
}
