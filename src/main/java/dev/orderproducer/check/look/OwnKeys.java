package dev.orderproducer.check.look;

import dev.orderproducer.order.EncodedOrder;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a run writes its keys to one topic.
 *
 * @param schemaId that of the schema which encodes them, if it is registered
 * @param schemaIsNamed whether {@code --key-schema} names a schema
 * @param schemaIsFile whether it names a file, which says nothing about the id that is wanted
 * @param fromFields whether {@code --key-field} makes them
 * @param orders reads the orders again
 */
public record OwnKeys(
    Optional<Integer> schemaId,
    boolean schemaIsNamed,
    boolean schemaIsFile,
    boolean fromFields,
    boolean hasRegistry,
    Consumer<Consumer<EncodedOrder>> orders) {}
