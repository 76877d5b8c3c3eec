package dev.orderproducer.schema;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.schema.registry.RegisteredSchema;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keys or values that a dump has with their frames. Their ids may be another registry's. */
final class FramedBytes {
  private final SchemaLookup lookup;
  private final WireFormat.Part part;
  private final @Nullable ChosenSchema chosen;
  private @Nullable String ofChosen;

  FramedBytes(SchemaLookup lookup, WireFormat.Part part, @Nullable ChosenSchema chosen) {
    this.lookup = lookup;
    this.part = part;
    this.chosen = chosen;
  }

  /** Returns the bytes with the id that their schema has in this registry. */
  byte[] withLocalSchemaId(Order order, Row row) throws BadOrderException {
    byte[] bytes = requireNonNull(part.of(order));
    String fingerprint = row.fingerprints().get(part);
    boolean hasId = WireFormat.hasPrefix(bytes) && WireFormat.guidHeader(order, part) == null;
    boolean named = fingerprint != null && !fingerprint.isEmpty();
    if (!lookup.asksRegistry() || (chosen != null && chosen.staysLocal())) {
      if (named && lookup.registry == null) {
        lookup.notes.note(
            "The dump's schema ids are kept; if this cluster has another registry, give"
                + " --registry.");
      }
      return bytes;
    }
    RegisteredSchema own = chosen == null ? null : chosen.registered();
    String subject =
        own != null && own.subject() != null ? own.subject() : order.topic() + "-" + part;
    int id = hasId ? WireFormat.id(bytes) : 0;
    if (lookup.insistsOnPlainText(part)) {
      if (named
          && hasId
          && requireNonNull(lookup.fingerprints)
              .ofId(id, subject)
              .filter(here -> here.equals(fingerprint))
              .isEmpty()) {
        throw new BadOrderException(
            new Complaint(
                "the %s's schema id %s does not mean the same in this registry; register its schema under %s, and leave out %s none"
                    .formatted(part, id, subject, part.flag())),
            BadOrderException.Fault.RUN);
      }
      return bytes;
    }
    byte[] header = WireFormat.guidHeader(order, part);
    if (header != null
        && (named || chosen != null)
        && !requireNonNull(lookup.fingerprints).knows(WireFormat.guid(header))) {
      throw new BadOrderException(
          "a header names the %s's schema by a GUID that this registry lacks; register that schema there first"
              .formatted(part));
    }
    if (named) {
      byte[] prefix = prefixFor(subject, requireNonNull(fingerprint), id);
      // Partition 0 may be the only one.
      if (part == WireFormat.Part.KEY
          && hasId
          && order.partition() != null
          && order.partition() > 0
          && WireFormat.id(prefix) != id) {
        throw new BadOrderException(
            new Complaint(
                "the key gets another schema id here, and so belongs in another partition",
                Advice.flag("--preserve", "leave out --preserve partition")),
            BadOrderException.Fault.RUN);
      }
      return hasId ? ByteBuffer.wrap(bytes.clone()).put(prefix).array() : bytes;
    }
    boolean surelyFramed =
        fingerprint != null
            || (chosen != null
                && (part == WireFormat.Part.VALUE
                    || lookup.flags.key() != null
                    || WireFormat.framingOf(order, part) != WireFormat.Framing.NONE));
    if (hasId && surelyFramed && id == 0) {
      throw new BadOrderException(
          "the "
              + part
              + " starts with zeros, as in Apicurio's own framing, and no id of this registry",
          part.flag() + " none sends it as it is");
    }
    if (hasId
        && surelyFramed
        && (own == null || own.id() != id)
        && !requireNonNull(lookup.registry).isVersionOf(subject, id)) {
      throw new BadOrderException(
          "the %s is framed with the schema id %s, which is no version of %s; if the dump is from another registry, make it again with --registry, so that it names its schemas"
              .formatted(part, id, subject));
    }
    return bytes;
  }

  private byte[] prefixFor(String subject, String fingerprint, int id) throws BadOrderException {
    Optional<Integer> found = requireNonNull(lookup.fingerprints).idIn(subject, fingerprint, id);
    if (found.isEmpty() && chosen != null) {
      // This run may be the one that registers it.
      ofChosen =
          ofChosen != null ? ofChosen : Fingerprints.of(Codecs.of(chosen.name(), chosen.text()));
      if (ofChosen.equals(fingerprint)) {
        return chosen.prefix();
      }
    }
    return WireFormat.prefix(
        found.orElseThrow(
            () ->
                new BadOrderException(
                    "the %s's schema%s is no version of %s; register that schema there first"
                        .formatted(
                            part,
                            id > 0 ? ", which was id " + id + " at its source," : "",
                            subject))));
  }
}
