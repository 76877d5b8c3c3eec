package dev.orderproducer.ledger;

/**
 * What a run's flags say about its load.
 *
 * @param oncePer {@link OncePer#FILE} in a run that is no feed, since that compares no keys
 * @param growing whether files are still appended to, so that a path may pass to a new file
 * @param hasKeys whether the flags give the orders keys
 */
public record Terms(Kind kind, OncePer oncePer, boolean growing, boolean hasKeys, Flags flags) {
  /** The kinds of run. */
  public enum Kind {
    /** A run without a load id, which stores nothing. An empty ledger has this kind too. */
    PLAIN,
    /** A load whose files are one input, with one checkpoint. */
    ONE_INPUT,
    /** A load that has a checkpoint for each file. */
    FEED
  }

  public boolean isFeed() {
    return kind == Kind.FEED;
  }
}
