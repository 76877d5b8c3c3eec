package dev.orderproducer.plan;

import dev.orderproducer.kafka.KeyPartitioner;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.SchemaLookup;
import dev.orderproducer.settings.ClientSettings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How a run's keys are written and placed. A load goes on as it began. */
public final class Keys {
  private static final String JAVAS = KeyPartitioner.MURMUR2_RANDOM.toString();

  private final ClientSettings settings;
  private final boolean resumes;
  private final boolean chosen;

  /** This is the name of a {@link KeyPartitioner}, or of a class. */
  final String partitioner;

  Keys(ClientSettings settings, EarlierRuns earlier, Notes notes) {
    Optional<String> byClass = settings.property("partitioner.class");
    Optional<String> byName =
        settings.property("partitioner").map(name -> name.toLowerCase(Locale.ROOT));
    this.settings = settings;
    this.resumes = earlier.hasBegun();
    this.chosen = byClass.isPresent() || byName.isPresent();
    this.partitioner =
        Optional.ofNullable(earlier.partitioner())
            .or(() -> byClass)
            .or(() -> byName.filter(name -> !resumes))
            .orElse(JAVAS);
    if (byClass.isPresent() && byName.isPresent() && !resumes) {
      throw RefusalException.provisional("Set partitioner or partitioner.class, not both.");
    }
    Optional<String> classInUse =
        Optional.of(partitioner).filter(name -> KeyPartitioner.named(name).isEmpty());
    if (!byClass.equals(classInUse)) {
      throw RefusalException.provisional(
          "Load %s began with the partitioner %s; rerun it with %s partitioner.class."
              .formatted(
                  earlier.loadId(),
                  partitioner,
                  KeyPartitioner.named(partitioner).isEmpty() ? "that" : "no"));
    }
    byName
        .filter(name -> !name.equals(partitioner))
        .ifPresent(
            name ->
                notes.say(
                    "The load keeps the partitioner that it began with, "
                        + partitioner
                        + ", and not "
                        + name
                        + "."));
  }

  /** Whether nobody has said that this partitioner is right for the topic. */
  boolean arePlacedByDefault() {
    return !chosen && !resumes;
  }

  /** Refuses settings that ask for a key serializer or a placement that would not be applied. */
  OrderEncoder checking() {
    boolean inUtf8 =
        settings
            .property("key.serializer.encoding")
            .or(() -> settings.property("serializer.encoding"))
            .orElse("UTF8")
            .matches("(?i)UTF-?8");
    Optional<String> serializer =
        settings
            .property("key.serializer")
            .filter(
                name ->
                    !resumes
                        && !(inUtf8
                            && name.matches(
                                "(.*\\.)?(String|ByteArray|Bytes|ByteBuffer)Serializer"))
                        && !SchemaLookup.isRegistrySerializer(name));
    boolean ignored =
        !resumes
            && settings
                .property("partitioner.ignore.keys")
                .filter("true"::equalsIgnoreCase)
                .isPresent();
    return serializer.isEmpty() && !ignored
        ? OrderEncoder.NONE
        : (order, row) -> {
          if (ignored && order.key() != null) {
            throw RefusalException.provisional(
                "The setting partitioner.ignore.keys=true would part orders with equal keys; remove"
                    + " it.");
          }
          // A dump spells a small number's bytes as text that starts with a zero.
          if (order.key() != null
              && !row.asBytes().contains(WireFormat.Part.KEY)
              && !(order.key().length > 0 && order.key()[0] == 0)) {
            throw RefusalException.provisional(
                "The setting key.serializer="
                    + serializer.orElseThrow()
                    + " is refused, since the keys would go out as UTF-8 text. Give each key's"
                    + " bytes as key_base64 in an envelope, or remove the setting if text is"
                    + " right.");
          }
          return order;
        };
  }

  /** A step of the second read. Java's client places keys by itself. */
  OrderEncoder placing(Map<String, Topic> topics) {
    KeyPartitioner other =
        KeyPartitioner.named(partitioner).filter(named -> !partitioner.equals(JAVAS)).orElse(null);
    return other == null
        ? OrderEncoder.NONE
        : (order, row) ->
            order.key() == null || order.partition() != null || !topics.containsKey(order.topic())
                ? order
                : new Order(
                    order.topic(),
                    order.key(),
                    order.value(),
                    order.headers(),
                    other.partition(order.key(), topics.get(order.topic()).partitionCount()),
                    order.timestamp());
  }
}
