package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.schema.SchemaLookup;
import dev.orderproducer.settings.ClientSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The properties may name a key serializer that the topic's readers expect, and we apply none. */
final class KeySerializer implements Guard.OfRun {
  @Override
  public void judge(RunFacts run, List<CheckedInput> inputs) {
    Optional<String> serializer = serializerOfOtherBytes(run.cluster().settings());
    if (serializer.isEmpty() || run.insistsOnKeys()) {
      return;
    }
    for (CheckedInput input : inputs) {
      input.readRecords(
          run.stop(),
          (order, row) -> {
            if (isText(order.record().key(), row)) {
              throw RefusalException.provisional(
                  "The setting key.serializer=%s is refused, since the keys would go out as UTF-8 text."
                      .formatted(serializer.get()),
                  Advice.of(
                      "Give each key's bytes as key_base64 in an envelope, or remove the setting if"
                          + " text is right."));
            }
            return true;
          });
    }
  }

  /** A dump spells a small number's bytes as text that starts with a zero. */
  private static boolean isText(byte @Nullable [] key, Row row) {
    return key != null
        && !row.asBytes().contains(WireFormat.Part.KEY)
        && !(key.length > 0 && key[0] == 0);
  }

  private static Optional<String> serializerOfOtherBytes(ClientSettings settings) {
    return settings
        .property("key.serializer")
        .filter(name -> !SchemaLookup.isRegistrySerializer(name))
        .filter(
            name ->
                !name.matches("(.*\\.)?(String|ByteArray|Bytes|ByteBuffer)Serializer")
                    || !settings
                        .property("key.serializer.encoding")
                        .or(() -> settings.property("serializer.encoding"))
                        .orElse("UTF8")
                        .matches("(?i)UTF-?8"));
  }
}
