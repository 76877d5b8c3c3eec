package dev.orderproducer.ledger;

/** Which flags a feed may change, beside those that any load may. Its keys' flags never change. */
public enum Leeway {
  /** A feed that compares only keys needs no more than its keys to stay the same. */
  ROWS_AND_CONVERSION,
  /** A row that now reads differently is sent, but nothing would show a new conversion. */
  ROWS,
  /** A partner's new name for a column can be turned back into the old one. */
  RENAMING,
  NONE;

  /** Judges a flag for rows or for converting. The latter also apply to keys that have a schema. */
  boolean allows(LoadFlag flag, boolean keysHaveASchema) {
    boolean isRow = flag.role == LoadFlag.Role.ROW;
    return switch (this) {
      case ROWS_AND_CONVERSION -> isRow || !keysHaveASchema;
      case ROWS -> isRow;
      case RENAMING -> flag == LoadFlag.RENAME;
      case NONE -> false;
    };
  }

  boolean needsRowsAsTheyWere() {
    return this == RENAMING || this == NONE;
  }
}
