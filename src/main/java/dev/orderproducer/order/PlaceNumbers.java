package dev.orderproducer.order;

import dev.orderproducer.problem.Place;
import java.util.ArrayList;
import java.util.List;

/** Spells a place as one number, for tables that hold no objects. */
public final class PlaceNumbers {
  private static final int LINE_BITS = 40;

  private final List<String> files = new ArrayList<>();

  /** The number has the file's index, and then the line. */
  public long of(Place place) {
    if (files.isEmpty() || !files.get(files.size() - 1).equals(place.input())) {
      files.add(place.input());
    }
    return ((files.size() - 1L) << LINE_BITS) | place.line();
  }

  public Place placeOf(long number) {
    return new Place(files.get((int) (number >>> LINE_BITS)), number & ((1L << LINE_BITS) - 1));
  }
}
