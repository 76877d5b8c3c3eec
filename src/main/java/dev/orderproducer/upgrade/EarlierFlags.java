package dev.orderproducer.upgrade;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.order.WireFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The flags in a record of versions 1 to 4, which kept each as one text. */
final class EarlierFlags {
  /** How {@code --quote none} was stored. */
  private static final String NO_QUOTE = "\uDFFF";

  private EarlierFlags() {}

  static Flags of(JsonObject record, long version, Flags ofNextRun) {
    boolean isFeed = record.get("perFile") != null;
    Map<String, List<String>> typed = new HashMap<>();
    record
        .object(isFeed ? "perFile" : "flags")
        .texts()
        .forEach((flag, text) -> typed.put(flag, values(flag, text, ofNextRun)));
    List<JsonObject> schemas = record.objects("schemas");
    // Releases up to 0.2.0 asked nothing about keys, so their loads go on with keys of plain text.
    if (version < 3
        && schemas.stream().noneMatch(use -> SchemaUse.of(use).part() == WireFormat.Part.KEY)) {
      typed.put(LoadFlag.KEY_SCHEMA.flag, List.of("none"));
    }
    // No version stored --preserve, and a load of one input stored no flags without a schema.
    Flags unstored =
        ofNextRun.only(
            flag ->
                flag == LoadFlag.PRESERVE
                    || (flag.role == LoadFlag.Role.CONVERSION && !isFeed && schemas.isEmpty()));
    return Flags.of(typed).plus(unstored);
  }

  /** A value may hold commas too, so only a run that gives the same text knows where each ends. */
  private static List<String> values(String name, String text, Flags ofNextRun) {
    Optional<LoadFlag> flag = LoadFlag.named(name);
    if (flag.flatMap(ofNextRun::valueOf).equals(Optional.of(text))) {
      return flag.flatMap(ofNextRun::valuesOf).orElseThrow();
    }
    if (name.equals(LoadFlag.KEY_FIELD.flag)) {
      return List.of(text.split(",", -1));
    }
    if (name.equals(LoadFlag.SET.flag) || name.equals(LoadFlag.RENAME.flag)) {
      return List.of(text.split(",(?=[^,=]*=)", -1));
    }
    return List.of(text.equals(NO_QUOTE) ? "none" : text);
  }
}
