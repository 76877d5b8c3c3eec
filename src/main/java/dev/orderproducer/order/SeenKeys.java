package dev.orderproducer.order;

import dev.orderproducer.problem.Place;
import java.util.Optional;

/** Where each key of a read was last seen, in at most 32 bytes for each. */
public final class SeenKeys {
  private final KeyTable places = new KeyTable(1);
  private final PlaceNumbers numbers = new PlaceNumbers();

  /** Returns the earlier place, if there is one. */
  public Optional<Place> add(byte[] key, Place place) {
    return Optional.ofNullable(places.put(key, numbers.of(place)))
        .map(earlier -> numbers.placeOf(earlier[0]));
  }
}
