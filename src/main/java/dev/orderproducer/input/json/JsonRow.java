package dev.orderproducer.input.json;

import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;

/** What a schema must know of a JSON object or an envelope, beside its order. */
record JsonRow(Place place, Row.Notation notation, boolean keyIsBytes, boolean valueIsBytes)
    implements Row {}
