package dev.orderproducer.upgrade;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.order.WireFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        .forEach((flag, text) -> typed.put(flag, values(flag, text)));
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

  private static List<String> values(String flag, String text) {
    if (flag.equals(LoadFlag.KEY_FIELD.flag)) {
      return List.of(text.split(",", -1));
    }
    // A value may hold commas too, and a wrong split must not move any part of it.
    if (flag.equals(LoadFlag.SET.flag) || flag.equals(LoadFlag.RENAME.flag)) {
      List<String> pairs = List.of(text.split(",(?=[^,=]*=)", -1));
      boolean isSure = Flags.of(Map.of(flag, pairs)).given().containsValue(pairs);
      return isSure ? pairs : List.of(text);
    }
    return List.of(text.equals(NO_QUOTE) ? "none" : text);
  }
}
