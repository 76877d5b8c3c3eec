package dev.orderproducer.guard.look;

import dev.orderproducer.order.EncodedOrder;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * How a run writes its keys to one topic.
 *
 * @param schemaId that of the schema which encodes them, if it is registered
 * @param versionIsNamed whether {@code --key-schema} names one schema, and not a subject's latest
 * @param idIsSettled whether that flag has settled their id, so that only what follows it is
 *     compared
 * @param schemaIsFile whether it names a file, which says nothing about the id that is wanted
 * @param schemaIsJson whether a JSON Schema encodes them
 * @param fromFields whether {@code --key-field} makes them
 * @param messageOf names the Protobuf message in a key's bytes after their schema id
 * @param orders reads the orders again, for as long as its reader returns true
 */
public record OwnKeys(
    Optional<Integer> schemaId,
    boolean versionIsNamed,
    boolean idIsSettled,
    boolean schemaIsFile,
    boolean schemaIsJson,
    boolean fromFields,
    boolean hasRegistry,
    Function<byte[], Optional<String>> messageOf,
    Consumer<Predicate<EncodedOrder>> orders) {}
