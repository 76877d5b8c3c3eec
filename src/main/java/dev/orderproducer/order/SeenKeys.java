package dev.orderproducer.order;

import dev.orderproducer.problem.Place;
import java.util.Optional;

/** Where each key of a read was last seen, in at most 32 bytes for each. */
public final class SeenKeys {
  private final KeyTable places = new KeyTable(1);
  private final PlaceNumbers numbers = new PlaceNumbers();

  private final boolean areKnownToDiffer;
  private boolean hasRepeat;

  /** It keeps no keys that an earlier read has shown to differ. */
  public SeenKeys(boolean areKnownToDiffer) {
    this.areKnownToDiffer = areKnownToDiffer;
  }

  /** Returns the earlier place, if there is one. */
  public Optional<Place> add(byte[] key, Place place) {
    long[] earlier = areKnownToDiffer ? null : places.put(key, numbers.of(place));
    hasRepeat |= earlier != null;
    return Optional.ofNullable(earlier).map(found -> numbers.placeOf(found[0]));
  }

  public boolean hasRepeat() {
    return hasRepeat;
  }
}
