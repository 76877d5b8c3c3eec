package dev.orderproducer.order;

import dev.orderproducer.problem.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where each key of a read was last seen, in at most 32 bytes for each. */
public final class SeenKeys {
  private static final int LINE_BITS = 40;

  /** A place is one number: its file's index, and then its line. */
  private final KeyTable places = new KeyTable(1);

  private final List<String> files = new ArrayList<>();

  /** Returns the earlier place, if there is one. */
  public Optional<Place> add(byte[] key, Place place) {
    if (files.isEmpty() || !files.get(files.size() - 1).equals(place.input())) {
      files.add(place.input());
    }
    return Optional.ofNullable(places.put(key, ((files.size() - 1L) << LINE_BITS) | place.line()))
        .map(
            earlier ->
                new Place(
                    files.get((int) (earlier[0] >>> LINE_BITS)),
                    earlier[0] & ((1L << LINE_BITS) - 1)));
  }
}
