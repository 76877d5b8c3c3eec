package dev.orderproducer.ledger;

import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.problem.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Holds a run's flags against those of its ledger, as the {@link LoadFlag table} says. */
public record FlagChanges(Ledger ledger, Terms terms) {
  /** It stands for a value that the user has yet to choose. */
  private static final Optional<List<String>> ANOTHER_VALUE = Optional.of(List.of("\0"));

  /** The flags that the run may not give as it does. */
  public List<LoadFlag> refused() {
    return Stream.of(LoadFlag.values())
        .filter(flag -> !accepts(flag, terms.flags().valuesOf(flag)))
        .toList();
  }

  /** The remedies that the load would refuse. */
  public FixedFlags fixedFlags() {
    return new FixedFlags(ledger.loadId(), this::refuses);
  }

  /**
   * Whether the run reads rows otherwise than the feed's last one did, which the feed may allow.
   */
  public boolean readsRowsAnew() {
    return ledger.isFeed()
        && !comparesKeysAlone()
        && !stored().only(FlagChanges::isRow).equals(terms.flags().only(FlagChanges::isRow));
  }

  /** Whether the run names the columns anew, or renames another one to a field of the key. */
  public boolean mayTakeKeysFromOtherColumns() {
    return readsRowsAnew()
        && (!stored().valuesOf(LoadFlag.COLUMNS).equals(terms.flags().valuesOf(LoadFlag.COLUMNS))
            || !ofKeyFields(stored().valuesOf(LoadFlag.RENAME), StringUtils::substringAfter)
                .equals(
                    ofKeyFields(
                        terms.flags().valuesOf(LoadFlag.RENAME), StringUtils::substringAfter)));
  }

  /**
   * A run that deletes rows of a changing table stores none of the flags that shape their values.
   */
  Flags toStore() {
    if (!deletesRows()) {
      return stored().followedBy(terms.flags()).keptBy(terms.kind());
    }
    return stored()
        .plus(
            terms
                .flags()
                .only(
                    flag ->
                        flag.role == LoadFlag.Role.OVERRIDE
                            ? flag != LoadFlag.SCHEMA
                            : flag.role == LoadFlag.Role.KEY && !ledger.isFeed()));
  }

  boolean deletesRows() {
    return terms.sendsTombstones() && !terms.usesCheckpoints();
  }

  private boolean comparesKeysAlone() {
    return ledger.isFeed() && (deletesRows() || ledger.history().onlyTombstones());
  }

  private static boolean isRow(LoadFlag flag) {
    return flag.role == LoadFlag.Role.ROW;
  }

  private Flags stored() {
    return ledger.settings().flags();
  }

  private boolean refuses(Remedy.Flag remedy) {
    if (remedy.name().equals(OncePer.FLAG)) {
      return ledger.history().closedChoices().contains(OncePer.named(remedy.value().orElseThrow()));
    }
    Optional<LoadFlag> flag = LoadFlag.named(remedy.name());
    if (flag.isEmpty() || ledger.kind() == Terms.Kind.PLAIN) {
      return false;
    }
    return flag.get().role == LoadFlag.Role.OVERRIDE
        || !accepts(
            flag.get(),
            remedy
                .value()
                .map(value -> flag.get().normalized(List.of(value)))
                .orElse(ANOTHER_VALUE));
  }

  private boolean accepts(LoadFlag flag, Optional<List<String>> values) {
    if (!flag.isKeptBy(ledger.kind()) || stored().valuesOf(flag).equals(values)) {
      return true;
    }
    if (comparesKeysAlone()) {
      return !makesOtherKeys(flag, values);
    }
    return switch (flag.role) {
      case KEY -> false;
      case ROW, CONVERSION ->
          leeway().allows(flag, keysHaveASchema())
              && !setsOtherKeys(flag, values)
              && !convertsEmptyCellsAnew(flag, values);
      case DECLARATION -> !stored().has(flag) || leeway().allows(flag, keysHaveASchema());
      case ADDITION -> !stored().has(flag);
      case FOOTER, OVERRIDE -> true;
    };
  }

  /** Orders whose keys are not stored are known only as the same flags read them. */
  private Leeway leeway() {
    return ledger.isFeed() && !ledger.lacksKeys() ? terms.oncePer().leeway : Leeway.NONE;
  }

  private boolean keysHaveASchema() {
    return ledger.settings().schemas().hasKeySchema();
  }

  private boolean setsOtherKeys(LoadFlag flag, Optional<List<String>> values) {
    return flag == LoadFlag.SET
        && !ofKeyFields(values, StringUtils::substringBefore)
            .equals(ofKeyFields(stored().valuesOf(flag), StringUtils::substringBefore));
  }

  /** Under a schema, --null also decides what an empty cell becomes, which no row shows. */
  private boolean convertsEmptyCellsAnew(LoadFlag flag, Optional<List<String>> values) {
    return flag == LoadFlag.NULL
        && leeway() == Leeway.ROWS
        && values.isPresent() != stored().has(flag)
        && ledger.settings().schemas().uses().stream()
            .anyMatch(use -> use.part() == WireFormat.Part.VALUE);
  }

  /** Those of a flag's pairs that have a field of the key on one side of their equals sign. */
  private List<String> ofKeyFields(Optional<List<String>> pairs, BinaryOperator<String> side) {
    List<String> fields = stored().valuesOf(LoadFlag.KEY_FIELD).orElse(List.of());
    return pairs.stream()
        .flatMap(List::stream)
        .filter(
            pair ->
                fields.stream()
                    .map(String::strip)
                    .anyMatch(side.apply(pair, "=").strip()::equalsIgnoreCase))
        .sorted()
        .toList();
  }

  /**
   * Tombstones may come in another format than the table, and need only be given the same keys. A
   * list of lines has keys of one field.
   */
  private boolean makesOtherKeys(LoadFlag flag, Optional<List<String>> values) {
    Optional<List<String>> before = stored().valuesOf(flag);
    boolean tableIsKnown = !ledger.history().onlyTombstones();
    boolean bothAreCsv = tableIsKnown && terms.readsCsv();
    return switch (flag) {
      case TOPIC -> true;
      case KEY_FIELD ->
          (before.isPresent() && values.isPresent())
              || before.or(() -> values).orElseThrow().size() > 1;
      case KEY_SEPARATOR -> keysHaveASchema();
      case FORMAT -> stored().readEnvelopes();
      case TRIM, QUOTE -> bothAreCsv;
      case SET -> bothAreCsv && setsOtherKeys(flag, values);
      case DATE_FORMAT, TIME_ZONE, DECIMAL_MARK ->
          tableIsKnown && keysHaveASchema() && values.isPresent();
      case NO_KEY,
          ENCODING,
          DELIMITER,
          COLUMNS,
          SKIP_LINES,
          RENAME,
          NULL,
          GROUP_INTO,
          TOMBSTONES,
          MESSAGE,
          TIMESTAMP_FIELD,
          PRESERVE,
          DROP_UNKNOWN,
          FOOTER,
          SKIP_FOOTER,
          SCHEMA,
          KEY_SCHEMA,
          PARTITIONER,
          PARTITIONER_CLASS ->
          false;
    };
  }
}
