package dev.orderproducer.ledger;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The table of flags: which ones a load stores, and the role that decides when they may change.
 * Each choice of {@link OncePer} says which roles it leaves free. The comparison, its message and
 * the remedies that other messages offer all follow from it. A release cannot read a row that it
 * lacks, so a new row needs a new version of the checkpoint.
 */
public enum LoadFlag {
  TOPIC("--topic", Role.KEY, FlagForm.TEXT),
  KEY_FIELD("--key-field", Role.KEY, FlagForm.TEXT),
  NO_KEY("--no-key", Role.KEY, FlagForm.SWITCH),
  KEY_SEPARATOR("--key-separator", Role.KEY, FlagForm.SEPARATOR),
  TRIM("--trim", Role.KEY, FlagForm.NEGATABLE),
  QUOTE("--quote", Role.KEY, FlagForm.CHARACTER_OR_WORD),
  ENCODING("--encoding", Role.KEY, FlagForm.CHARSET),

  FORMAT("--format", Role.ROW, FlagForm.WORDS),
  DELIMITER("--delimiter", Role.ROW, FlagForm.SEPARATOR),
  COLUMNS("--columns", Role.ROW, FlagForm.NAMES),
  SKIP_LINES("--skip-lines", Role.ROW, FlagForm.COUNT),

  RENAME("--rename", Role.ROW, FlagForm.PAIRS),
  SET("--set", Role.ROW, FlagForm.TEXT),
  NULL("--null", Role.ROW, FlagForm.TEXT),
  GROUP_INTO("--group-into", Role.ROW, FlagForm.GROUP),
  TOMBSTONES("--tombstones", Role.ROW, FlagForm.SWITCH),

  MESSAGE("--message", Role.CONVERSION, FlagForm.TEXT),
  DATE_FORMAT("--date-format", Role.CONVERSION, FlagForm.TEXT),
  TIME_ZONE("--time-zone", Role.CONVERSION, FlagForm.ZONE),
  TIMESTAMP_FIELD("--timestamp-field", Role.CONVERSION, FlagForm.TEXT),
  PRESERVE("--preserve", Role.CONVERSION, FlagForm.WORDS),

  DECIMAL_MARK("--decimal-mark", Role.DECLARATION, FlagForm.WORDS),
  DROP_UNKNOWN("--drop-unknown", Role.ADDITION, FlagForm.SWITCH),

  FOOTER("--footer", Role.FOOTER, FlagForm.TEXT),
  SKIP_FOOTER("--skip-footer", Role.FOOTER, FlagForm.COUNT),

  SCHEMA("--schema", Role.OVERRIDE, FlagForm.TEXT),
  KEY_SCHEMA("--key-schema", Role.OVERRIDE, FlagForm.TEXT),
  PARTITIONER("-X partitioner", Role.OVERRIDE, FlagForm.TEXT),
  PARTITIONER_CLASS("-X partitioner.class", Role.OVERRIDE, FlagForm.TEXT);

  /** The other flags of a run, which a load does not store. A test holds this list complete. */
  public static final Set<String> FREE =
      Set.of(
          "--abort",
          "--bootstrap-server",
          "--command-config",
          "--command-property",
          "--commit-every",
          "--create-topic",
          "--dry-run",
          "--expect",
          "--growing",
          "--header",
          "--help",
          "--hold",
          "--load-id",
          "--load-topic",
          "--max-rejects",
          "--once-per",
          "--order",
          "--output",
          "--partitions",
          "--per-file",
          "--plan",
          "--profile",
          "--quiet",
          "--rate",
          "--receipts",
          "--register-schema",
          "--registry",
          "--rejects",
          "--sample",
          "--timeout",
          "--transaction-timeout",
          "--transactional-id",
          "--verbose",
          "--version",
          "--yes");

  /** What a flag does to an order. */
  public enum Role {
    /** It decides an order's key. */
    KEY,
    /** It decides what a row becomes. */
    ROW,
    /** It decides what is sent for an order, which no checkpoint's digest shows. */
    CONVERSION,
    /**
     * It states how the input has always been written. Any load may gain it, and then it is a
     * conversion.
     */
    DECLARATION,
    /** It changes no order that was accepted without it, so any load may gain it. */
    ADDITION,
    /** It says where a table ends, which may differ from file to file. Any load may change it. */
    FOOTER,
    /**
     * It answers a guard, and goes on doing so in later runs that leave it out. Other guards keep
     * the encoding and the partitioner as they were, so no message may advise changing those.
     */
    OVERRIDE
  }

  /** As it is typed. */
  public final String flag;

  public final Role role;
  private final FlagForm form;

  LoadFlag(String flag, Role role, FlagForm form) {
    this.flag = flag;
    this.role = role;
    this.form = form;
  }

  public static Optional<LoadFlag> named(String flag) {
    return Stream.of(values()).filter(row -> row.flag.equals(flag)).findFirst();
  }

  /** A load of one input needs no flags for reading, because it compares its committed orders. */
  boolean isKeptBy(Terms.Kind kind) {
    return switch (kind) {
      case PLAIN -> false;
      case ONE_INPUT -> role != Role.KEY && role != Role.ROW;
      case FEED -> true;
    };
  }

  /** Gives one spelling to values that mean the same. Empty for those that mean "not given". */
  Optional<List<String>> normalized(List<String> typed) {
    return form.normalized(typed);
  }

  /** The words that give the flag these values. */
  String asTyped(List<String> values) {
    return form.asTyped(flag, values);
  }
}
